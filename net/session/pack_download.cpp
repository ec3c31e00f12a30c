#include "net/session/pack_download.h"

namespace tactus::net {

PackDownload::PackDownload(const content::Digest& digest, const std::filesystem::path& cache_folder, Start start)
    : digest_(digest) {
    if (!cache_folder.empty()) {
        cache_.emplace(cache_folder);
    }
    if (cache_ && start == Start::from_cache) {
        blocks_ = Download(pack_transfer, cache_->find_start(digest));
        kept_bytes_ = blocks_.whole_start().size();
        has_old_start_ = kept_bytes_ > 0;
    }
}

Result<void> PackDownload::add(ByteSpan block) {
    constexpr std::size_t least_step_bytes = std::size_t{1} << 20U;
    Result<void> added = blocks_.add(block);
    if (added && blocks_.is_complete() && content::digest_of(blocks_.whole_start()) != digest_) {
        added = Error{"it is not the one that was announced"};
    }
    if (cache_ && (!added || blocks_.is_complete())) {
        cache_->forget_start(digest_);
        cache_.reset();
    } else if (blocks_.whole_start().size() >= kept_bytes_ + kept_bytes_ / 2 + least_step_bytes) {
        keep(); // In case the process is killed. The steps grow, since each writes it all.
    }
    return added;
}

void PackDownload::keep() {
    if (const ByteSpan start = blocks_.whole_start(); cache_ && start.size() > kept_bytes_) {
        static_cast<void>(cache_->keep_start(digest_, start)); // If not, the next try is only longer.
        kept_bytes_ = start.size();
    }
}

} // namespace tactus::net
