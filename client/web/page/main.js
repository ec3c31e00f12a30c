// Downloads the game, starts it, and runs it for as long as the page lives.

import { download } from './download.js';
import { Engine } from './engine.js';
import { listenToInput, TextDialog } from './input.js';
import { Invitation, readWish } from './invitation.js';
import { Links } from './link.js';
import { hasWebGl2, Screen, setFullscreen } from './screen.js';
import { Storage } from './storage.js';
import { element, hideCover, Notice, offerDownload, reasonOf, showCover, showProgress } from './view.js';

/**
 * What `tactus export` wrote into the page.
 * @type {{ ids: string[], pack: string, packBytes: number, wasmBytes: number, sockets: Record<string, string> }}
 */
const game = JSON.parse(element('game', HTMLScriptElement).text);

const canvas = element('canvas', HTMLCanvasElement);
const query = new URLSearchParams(location.search);
const packPath = '/game.tpk';
const replayPath = '/replay.trp';
const maxReplayBytes = 128 * 2 ** 20;
/** What game_frame() gives. */
const frameStates = /** @type {const} */ (['playing', 'watching', 'ended']);
const flushMilliseconds = 200;
/** With no frame for this long, as in a hidden tab, datagrams keep an online match going. */
const unseenMilliseconds = 100;
const storageNotice = new Notice();
const notice = new Notice();

/** Loads the page afresh, without a replay. */
function restart() {
    const url = new URL(location.href);
    url.searchParams.delete('replay');
    url.searchParams.delete('tick');
    history.replaceState(null, '', url);
    location.reload();
}

/** @param {unknown} error Null once saving works again. */
function tellOfStorage(error) {
    const isFull = error instanceof DOMException && error.name === 'QuotaExceededError';
    const cause = isFull ? 'the browser\'s storage is full.' : 'the browser does not let this page store anything.';
    const advice = isFull || window.top === window ? '' : ' Try the game in a tab of its own.';
    storageNotice.show(error === null ? '' : `Your progress is not being saved: ${cause}${advice}`);
}

async function downloadGame() {
    let bytes = 0;
    /** @param {number} more */
    const count = (more) => showProgress((bytes += more) / (game.wasmBytes + game.packBytes));
    const [engine, pack] = await Promise.all([
        download(new URL('tactus-player.wasm', import.meta.url), game.wasmBytes, count)
            .then((wasm) => Engine.load(new URL('tactus-player.js', import.meta.url), wasm)),
        download(game.pack, game.packBytes, count),
    ]);
    engine.files.writeFile(packPath, pack);
    return engine;
}

/** The engine at work in the page. */
class Session {
    #engine;
    #storage;
    #screen = new Screen(canvas);
    /** From a replay's start nothing is stored, and leaving it loads the page afresh. */
    #isWatching = false;
    /** @type {(() => void) | null} Downloads the file that the engine has just offered. */
    #saveOffer = null;
    #updatedAt = 0;

    /**
     * @param {Engine} engine
     * @param {Storage} storage
     * @param {Links} links
     */
    constructor(engine, storage, links) {
        this.#engine = engine;
        this.#storage = storage;
        const text = new TextDialog(engine);
        engine.connect({
            size: () => this.#screen.size,
            isFullscreen: () => Boolean(document.fullscreenElement),
            setFullscreen: (on) => void setFullscreen(on).catch(() => notice.show(
                'The browser would not go full screen. On a phone, add the game to the home screen instead.')),
            showCursor: (on) => {
                canvas.style.cursor = on ? '' : 'none';
            },
            prefersTouch: () => matchMedia('(pointer: coarse)').matches,
            offerFile: (path) => this.#offer(path),
            openText: (...entry) => text.open(...entry),
            closeText: () => text.close(),
        }, links);
        links.onDatagram = () => {
            if (performance.now() - this.#updatedAt > unseenMilliseconds) {
                engine.call('game_take_events');
                this.#updatedAt = performance.now();
            }
        };
        engine.onCrash = (error) => {
            text.close();
            this.#crash(error);
        };
        storage.onWritten = tellOfStorage;
        storage.onClaimLost = () => {
            this.#interrupt();
            engine.stop();
            text.close();
            showCover('This game is now open in another tab.', { 'Play here': restart });
        };
    }

    /**
     * @param {Uint8Array | null} replay
     * @param {Invitation | null} invitation
     * @param {ReturnType<typeof readWish> | null} wanted
     */
    start(replay, invitation, wanted) {
        const { address = '', key = '', room = '' } = invitation ?? {};
        const { ticket = '', password, name = '' } = invitation ?? wanted ?? {};
        const failure = this.#engine.ask('game_open', packPath, address, key, room, ticket, password ?? '', name,
            wanted?.wish ?? '', location.origin + location.pathname);
        if (failure !== '') {
            throw new Error(failure);
        }
        const refusal = replay === null ? '' : this.#watch(replay, Number(query.get('tick') ?? -1));
        if (refusal !== '') {
            this.#engine.stop();
            showCover(refusal, { 'Play the game': restart });
        }
        if (!this.#engine.isStopped) {
            listenToInput(this.#engine, canvas);
            this.#listenToPage();
            this.#listenToDrops();
            hideCover();
            canvas.focus({ preventScroll: true });
            setInterval(() => this.#storage.flushIfDue(), flushMilliseconds);
            this.#frame();
        }
    }

    #frame() {
        this.#screen.fit();
        const state = frameStates[this.#engine.call('game_frame')];
        this.#updatedAt = performance.now();
        if (state === 'ended') {
            this.#engine.crash(this.#engine.ask('game_failure'));
        }
        if (this.#engine.isStopped) {
            return;
        }
        if (this.#isWatching && state !== 'watching') {
            this.#engine.stop();
            restart();
        } else {
            requestAnimationFrame(() => this.#frame());
        }
    }

    /** Pauses and saves, now, for there may be no other frame. */
    #interrupt() {
        this.#engine.call('page_focus', false);
        this.#engine.call('game_take_events');
        this.#storage.flush();
    }

    #listenToPage() {
        const engine = this.#engine;
        addEventListener('blur', () => this.#interrupt());
        addEventListener('hashchange', () => location.reload()); // A link to another room, opened in this tab.
        addEventListener('pagehide', () => this.#interrupt());
        addEventListener('focus', () => engine.call('page_focus', true));
        document.addEventListener('visibilitychange', () => {
            engine.setSounding(!document.hidden);
            if (document.hidden) {
                this.#interrupt();
            }
        });
        for (const gesture of ['keydown', 'mousedown', 'pointerup', 'touchend', 'gamepadconnected']) {
            addEventListener(gesture, () => engine.setSounding(true));
        }
        const lossNotice = new Notice();
        canvas.addEventListener('webglcontextlost', (event) => {
            event.preventDefault(); // Which asks for it back.
            engine.call('page_lose_context');
            this.#interrupt();
            lossNotice.show('The browser has taken the picture away. If it does not come back, reload the page.');
        });
        canvas.addEventListener('webglcontextrestored', () => lossNotice.show(''));
    }

    #listenToDrops() {
        addEventListener('dragover', (event) => event.preventDefault());
        addEventListener('drop', async (event) => {
            event.preventDefault();
            const file = event.dataTransfer?.files[0];
            notice.show('');
            if (file && file.size > maxReplayBytes) {
                notice.show(`That replay cannot be played: it is longer than ${maxReplayBytes} bytes.`);
            } else if (file) {
                try {
                    notice.show(this.#watch(new Uint8Array(await file.arrayBuffer()), -1));
                } catch (error) {
                    notice.show(`That replay cannot be read: ${reasonOf(error)}`);
                }
            }
        });
    }

    /**
     * Gives the reason if it cannot.
     * @param {Uint8Array} replay
     * @param {number} tick To wait at, unless it is negative.
     */
    #watch(replay, tick) {
        this.#interrupt();
        this.#engine.files.writeFile(replayPath, replay);
        const failure = this.#engine.ask('game_watch', replayPath, tick);
        this.#engine.files.unlink(replayPath);
        if (failure !== '') {
            return `That replay cannot be played: ${failure.replace(`${replayPath}: `, '')}`;
        }
        this.#isWatching = true;
        this.#storage.release();
        return '';
    }

    /** @param {string} path */
    #offer(path) {
        const bytes = this.#engine.files.readFile(path);
        this.#engine.files.unlink(path);
        const save = this.#saveOffer = () => offerDownload(path.slice(path.lastIndexOf('/') + 1), bytes);
        queueMicrotask(() => {
            this.#saveOffer = null;
            if (!this.#engine.isStopped) { // Or else it is a crash's report, which has a button.
                save();
            }
        });
    }

    /** @param {unknown} error */
    #crash(error) {
        console.error(error);
        this.#storage.flush();
        this.#storage.release();
        const reason = error instanceof Error && error.stack ? error.stack : reasonOf(error);
        this.#engine.reportCrash(reason);
        const log = [...this.#engine.log, reason].join('\n');
        showCover('The game has crashed. A bug report helps its maker to find out why.', {
            'Save a bug report': this.#saveOffer ?? (() => offerDownload('crash.txt', log)),
            'Start again': restart,
        });
    }
}

async function keepForOffline() {
    await navigator.serviceWorker.register('service-worker.js');
    if (!matchMedia('(display-mode: browser)').matches) {
        await navigator.storage.persist();
    }
}

async function main() {
    if (!hasWebGl2()) {
        showCover('This game needs WebGL2, which this browser lacks or has turned off.\n' +
            'Update the browser, or turn on its graphics acceleration.');
        return;
    }
    const replayUrl = query.get('replay');
    /** @type {Uint8Array | null} */
    let replay = null;
    try {
        replay = replayUrl === null ? null : await download(replayUrl, maxReplayBytes);
    } catch (error) {
        showCover(`The replay could not be downloaded: ${reasonOf(error)}`, { 'Play the game': restart });
        return;
    }
    let invitation = replay === null ? Invitation.read() : null;
    let wanted = replay === null ? readWish() : null;
    const engine = await downloadGame();
    const links = new Links(invitation?.link ?? null, game.sockets);
    if (invitation && !await invitation.accept()) {
        invitation = wanted = null;
    }
    const storage = new Storage(game.ids, engine.files);
    const session = new Session(engine, storage, links);
    if (replay === null) {
        await storage.claim(() => showCover('Waiting for this game to close in another tab.')).catch(tellOfStorage);
    } else {
        await storage.read().catch(() => {}); // For the player's volumes and language, which it can do without.
    }
    if (!engine.isStopped) {
        session.start(replay, invitation, wanted);
    }
    keepForOffline().catch(() => {}); // Plain HTTP and some frames have no service workers.
}

main().catch((error) => showCover(`The game could not start: ${reasonOf(error)}`, { 'Try again': restart }));
