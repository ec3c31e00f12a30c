// The way to a server: a WebRTC data channel, or a WebSocket where UDP is blocked. os/page_link.h calls it.

/**
 * @typedef {object} Server
 * @property {string} host A name or an IP address, without brackets.
 * @property {number} port The server's --web port.
 * @property {string} socket The URL of its WebSocket.
 */

// Every server has these two, so there is no offer to exchange. The game's own encryption proves who the server is.
const icePassword = 'tactustactustactustactus';
const fingerprint = 'EC:68:96:BF:D1:E9:73:50:74:C1:3D:47:1C:AD:5B:AB:E9:A7:D5:CD:D0:CA:0E:DE:40:7A:2F:97:6B:C5:58:32';

/** As os::PageLink::State. */
const states = { opening: 0, open: 1, failed: 2 };
// Milliseconds.
const udpPatience = 1500;
const handshakePatience = 6000;
const patience = 10_000;
const silenceLimit = 1900;
const farewellTime = 500;

const maxWaitingDatagrams = 4096;
const maxUnsentBytes = 64 * 1024;

/**
 * Reads "HOST:PORT". With no host, it is the page's own.
 * @param {string} address
 * @param {string} [socket] If it is not where a server usually has it.
 * @returns {Server}
 */
export function serverAt(address, socket) {
    const parts = /^(\[[0-9a-f:.]+\]|[\p{L}\p{N}._-]*):(\d{1,5})$/iu.exec(address);
    const port = Number(parts?.[2]);
    if (!parts || port < 1 || port > 65535) {
        throw new Error(`'${address}' is not a server's address; expected HOST:PORT`);
    }
    const { hostname } = new URL(`http://${parts[1] || location.hostname}`);
    // A page that came over HTTPS may open only wss://, which needs a proxy with a certificate.
    const usual = location.protocol === 'https:' ? `wss://${hostname}/` : `ws://${hostname}:${port}/`;
    const url = new URL(socket ?? usual, location.href);
    url.protocol = url.protocol.replace('http', 'ws');
    return { host: hostname.replace(/^\[|\]$/g, ''), port, socket: url.href };
}

/** @param {Server} server */
export function nameOf({ host, port }) {
    return `${host.includes(':') ? `[${host}]` : host}:${port}`;
}

/**
 * What the server would answer to the browser's offer.
 * @param {Server} server
 * @param {string} mediaId
 */
function answerOf({ host, port }, mediaId) {
    return ['v=0', 'o=- 0 0 IN IP4 0.0.0.0', 's=-', 't=0 0', 'a=ice-lite', `a=group:BUNDLE ${mediaId}`,
        'm=application 9 UDP/DTLS/SCTP webrtc-datachannel', 'c=IN IP4 0.0.0.0', `a=mid:${mediaId}`,
        'a=ice-ufrag:tactus', `a=ice-pwd:${icePassword}`, `a=fingerprint:sha-256 ${fingerprint}`, 'a=setup:passive',
        'a=sctp-port:5000', 'a=max-message-size:1196',
        `a=candidate:1 1 udp 2130706431 ${host} ${port} typ host`, ''].join('\r\n');
}

export class Link {
    state = states.opening;
    /** Whether it is open, or has failed, once its first try has ended. @type {Promise<boolean>} */
    opened;
    onDatagram = () => {};

    /** @type {RTCDataChannel | WebSocket | null} */
    #carrier = null;
    /** Ends all that this try has begun. */
    #attempt = new AbortController();
    /** @type {Uint8Array[]} */
    #waiting = [];
    /** Since when it has sent, and had no answer. @type {number | null} */
    #unansweredSince = null;
    #wasUdpBlocked = false;

    /** @param {Server} server */
    constructor(server) {
        this.server = server;
        this.opened = this.#open();
    }

    renew() {
        const isSilent = performance.now() - (this.#unansweredSince ?? Infinity) > silenceLimit;
        if (this.state === states.failed || (this.state === states.open && (isSilent || !this.#isCarrying()))) {
            this.#open();
        }
    }

    /** @param {Uint8Array} into */
    receive(into) {
        const datagram = this.#waiting.shift()?.subarray(0, into.length) ?? [];
        into.set(datagram);
        return datagram.length;
    }

    /** @param {Uint8Array<ArrayBuffer>} datagram */
    send(datagram) {
        this.#unansweredSince ??= performance.now();
        if (this.#carrier && this.#isCarrying() && this.#carrier.bufferedAmount < maxUnsentBytes) {
            try {
                this.#carrier.send(datagram);
            } catch {
                // It is lost, as any datagram may be.
            }
        }
    }

    close() {
        this.onDatagram = () => {};
        setTimeout(() => this.#attempt.abort(), farewellTime);
    }

    #isCarrying() {
        return this.#carrier?.readyState === 'open' || this.#carrier?.readyState === WebSocket.OPEN;
    }

    /** The data channel has a head start, and keeps it once UDP is seen to pass. */
    async #open() {
        this.#attempt.abort();
        const { signal } = this.#attempt = new AbortController();
        this.state = states.opening;
        this.#carrier = null;
        this.#waiting = [];

        const channelEnd = new AbortController();
        const socketEnd = new AbortController();
        signal.addEventListener('abort', () => [channelEnd, socketEnd].forEach((end) => end.abort()));
        /** @param {number} milliseconds */
        const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
        let passesUdp = false;
        const channel = this.#openChannel(channelEnd.signal, () => passesUdp = true);
        const headStart = sleep(this.#wasUdpBlocked ? 0 : udpPatience)
            .then(() => passesUdp && sleep(handshakePatience - udpPatience));
        const socket = Promise.race([headStart, channel.then(() => headStart, () => {})])
            .then(() => this.#openSocket(socketEnd.signal));
        const carrier = await Promise.any([channel, socket, sleep(patience).then(() => null)]);
        if (signal.aborted) {
            return false;
        }
        if (carrier === null) {
            this.#attempt.abort();
            this.state = states.failed;
            return false;
        }
        this.#wasUdpBlocked = carrier instanceof WebSocket;
        (this.#wasUdpBlocked ? channelEnd : socketEnd).abort();
        this.#use(carrier);
        console.log(`Reached ${nameOf(this.server)} over a ${this.#wasUdpBlocked ? 'WebSocket' : 'data channel'}`);
        return true;
    }

    /** @param {RTCDataChannel | WebSocket} carrier */
    #use(carrier) {
        carrier.binaryType = 'arraybuffer';
        /** @param {MessageEvent} event */
        carrier.onmessage = ({ data }) => {
            if (data instanceof ArrayBuffer && data.byteLength > 0 && this.#waiting.length < maxWaitingDatagrams) {
                this.#unansweredSince = null;
                this.#waiting.push(new Uint8Array(data));
                this.onDatagram();
            }
        };
        this.#carrier = carrier;
        this.#unansweredSince = null;
        this.state = states.open;
    }

    /**
     * @param {AbortSignal} signal
     * @param {() => void} onUdp
     * @returns {Promise<RTCDataChannel>}
     */
    async #openChannel(signal, onUdp) {
        const connection = new RTCPeerConnection();
        signal.addEventListener('abort', () => connection.close());
        connection.oniceconnectionstatechange = () => /^(connected|completed)$/.test(connection.iceConnectionState) &&
            onUdp();
        const channel = connection.createDataChannel('', { negotiated: true, id: 0, ordered: false, maxRetransmits: 0 });
        await connection.setLocalDescription(await connection.createOffer());
        const mediaId = /^a=mid:(\S+)/m.exec(connection.localDescription?.sdp ?? '')?.[1] ?? '0';
        await connection.setRemoteDescription({ type: 'answer', sdp: answerOf(this.server, mediaId) });
        return new Promise((resolve, reject) => {
            channel.onopen = () => resolve(channel);
            channel.onclose = reject;
        });
    }

    /**
     * @param {AbortSignal} signal
     * @returns {Promise<WebSocket>}
     */
    #openSocket(signal) {
        return new Promise((resolve, reject) => {
            signal.throwIfAborted();
            const socket = new WebSocket(this.server.socket);
            signal.addEventListener('abort', () => socket.close());
            socket.onopen = () => resolve(socket);
            socket.onclose = reject;
        });
    }
}

/** The engine's links, by number. */
export class Links {
    /** @type {Map<number, Link>} */
    #links = new Map();
    #lastNumber = 0;
    #named;
    #early;
    #sockets;
    onDatagram = () => {};

    /**
     * @param {Link | null} early One to the server that the page names, which opened while the engine came.
     * @param {Record<string, string>} sockets By address, those of the game's servers that are not in the usual place.
     */
    constructor(early, sockets) {
        this.#sockets = sockets;
        this.#early = early;
        this.#named = early?.server;
    }

    /** @param {string} address */
    open(address) {
        const named = this.#named && nameOf(this.#named) === address ? this.#named : null;
        let server = { host: '', port: 0, socket: 'none:' };
        try {
            server = named ?? serverAt(address, this.#sockets[address]);
        } catch {
            // Then the link fails, and the engine says so.
        }
        const link = (named && this.#early) ?? new Link(server);
        this.#early = named ? null : this.#early;
        link.onDatagram = () => this.onDatagram();
        this.#links.set(++this.#lastNumber, link);
        return this.#lastNumber;
    }

    /** @param {number} number */
    get(number) {
        return this.#links.get(number);
    }

    /** @param {number} number */
    close(number) {
        this.#links.get(number)?.close();
        this.#links.delete(number);
    }
}
