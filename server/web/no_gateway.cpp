#include "server/web/gateway.h"

namespace tactus::server {

Result<std::unique_ptr<Gateway>> Gateway::open(const Options& /*options*/) {
    return Error{"--web: this build of tactus-server cannot take browsers, since it lacks OpenSSL and usrsctp. Use the "
                 "Debian package, the container in deploy/, or a build from the source on Linux"};
}

} // namespace tactus::server
