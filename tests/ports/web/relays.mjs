// A bad network on loopback, in real time: a round trip of 150 ms, with 5% lost each way.
import dgram from 'node:dgram';
import { once } from 'node:events';
import net from 'node:net';

const oneWayMilliseconds = 75;
const loss = 0.05;

/** Gives the port of a relay that delays and loses datagrams. The server sees them come from `host`. */
export async function udpRelay(t, port, host) {
    const front = dgram.createSocket('udp4');
    const backs = new Map();
    let isOpen = true;
    let chance = 1;
    const pass = (socket, ...datagram) => {
        chance = chance * 48271 % 2147483647;
        if (chance / 2147483647 >= loss) {
            setTimeout(() => isOpen && socket.send(...datagram), oneWayMilliseconds);
        }
    };
    front.on('message', (bytes, client) => {
        if (!backs.has(client.port)) {
            backs.set(client.port, dgram.createSocket('udp4').bind(0, host)
                .on('message', (reply) => pass(front, reply, client.port, client.address)));
        }
        pass(backs.get(client.port), bytes, port, '127.0.0.1');
    });
    await once(front.bind(0, '127.0.0.1'), 'listening');
    t.after(() => {
        isOpen = false;
        [front, ...backs.values()].forEach((socket) => socket.close());
    });
    return front.address().port;
}

/** The same for TCP, where a loss holds up all that follows for a round trip. No UDP reaches its port. */
export async function tcpRelay(t, port, host) {
    const forward = (from, to) => {
        let pieces = 0;
        let last = Promise.resolve();
        from.setNoDelay().on('error', () => {}).on('close', () => last.then(() => to.destroy()));
        from.on('data', (bytes) => {
            const trips = ++pieces % (1 / loss) === 0 ? 3 : 1;
            const due = new Promise((resolve) => setTimeout(resolve, trips * oneWayMilliseconds));
            last = Promise.all([last, due]).then(() => to.write(bytes));
        });
    };
    const front = net.createServer((client) => {
        const back = net.connect({ host: '127.0.0.1', port, localAddress: host });
        forward(client, back);
        forward(back, client);
    });
    await once(front.listen(0, '127.0.0.1'), 'listening');
    t.after(() => front.close());
    return front.address().port;
}
