// Browsers and a native client in one room, behind a bad network. All of it runs in a network namespace of its own.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import dgram from 'node:dgram';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { bin, eventually, picture, root, screenshot, Site, tactus } from './site.mjs';

assert.deepEqual(Object.keys(os.networkInterfaces()), ['lo'], 'run this as `./run ports web` does');

const oneWayMilliseconds = 75;
const loss = 0.05;
const game = path.join(root, 'games/minimal');
const desktop = { viewport: { width: 320, height: 180 } };
const phone = { viewport: { width: 320, height: 180 }, hasTouch: true, isMobile: true };
const site = new Site();

before(() => site.start(['--allow-loopback-in-peer-connection', '--disable-features=WebRtcHideLocalIpsWithMdns']));
after(() => site.stop());

/** Gives the port of a relay that delays and loses datagrams. The server sees them come from `host`. */
async function udpRelay(t, port, host) {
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
async function tcpRelay(t, port, host) {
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

function start(t, program, ...words) {
    const env = { ...process.env, XDG_STATE_HOME: site.folder, XDG_CACHE_HOME: site.folder, XDG_DATA_HOME: site.folder };
    const child = spawn(path.join(bin, program), [...words, '--seconds', '200', '--json'], { env });
    const ended = once(child, 'close');
    const run = { output: '', log: '' };
    child.stdout.on('data', (text) => run.output += text);
    child.stderr.on('data', (text) => run.log += text);
    run.tell = (line) => child.stdin.write(`${line}\n`);
    run.logs = (pattern) => eventually(() => assert.match(run.log, pattern));
    run.stop = async () => {
        child.kill();
        await ended;
        return JSON.parse(run.output.trim().split('\n').at(-1));
    };
    t.after(() => child.kill());
    return run;
}

async function serve(t, ...words) {
    const server = start(t, 'tactus-server', game, '--port', '0', '--web', '0', ...words);
    await eventually(() => assert.match(server.output, /web on /, server.log));
    await server.logs(/key=/);
    server.url = /web on (\S+)/.exec(server.output)[1];
    server.webPort = Number(new URL(server.url).port);
    server.port = Number(/listening on \S+:(\d+)/.exec(server.output)[1]);
    server.key = /key=(\w+)/.exec(server.log)[1];
    return server;
}

/** Gives the page, with what it has logged. */
async function visit(t, device, url) {
    const page = await (await site.visitor(t, device, new URL(url).port)).newPage();
    page.log = '';
    page.on('console', (line) => page.log += `${line.text()}\n`);
    await page.goto(url);
    return page;
}

for (const [feed, onChannel, onSocket] of [['state', phone, desktop], ['inputs', desktop, phone]]) {
    test(`a phone, a desktop and a native client play on the ${feed} feed, at 150 ms with 5% loss`, async (t) => {
        const recordings = path.join(site.folder, feed);
        const server = await serve(t, '--no-page', '--feed', feed, '--record', recordings);
        // One page's export names the server, and the other's link does.
        const named = site.export(game, feed + '-named', '--server-key', server.key,
            '--server', `127.0.0.1:${await udpRelay(t, server.webPort, '127.0.0.2')}`);
        const linked = `${site.export(game, feed + '-linked')}#name=Bo&key=${server.key}` +
            `&server=127.0.0.1:${await tcpRelay(t, server.webPort, '127.0.0.3')}`;
        const native = start(t, 'tactus', 'bots', `127.0.0.1:${await udpRelay(t, server.port, '127.0.0.4')}`);
        const pages = await Promise.all([visit(t, onChannel, `${named}#name=Ada`), visit(t, onSocket, linked)]);
        for (const host of [2, 3, 4]) {
            await server.logs(new RegExp(`\\(127.0.0.${host}\\) joined`));
        }
        assert.match(pages[0].log, /over a data channel/);
        assert.match(pages[1].log, /over a WebSocket/);

        await Promise.all(pages.map(async (page, index) => {
            await eventually(async () => assert.ok((await picture(page)).colours > 8));
            await page.keyboard.press('ArrowRight', { delay: 2500 });
            await screenshot(page, `online-${feed}-${index}`);
        }));
        const played = await native.stop();
        assert.deepEqual([played.connected, played.desyncs], [1, 0]);
        const summary = await server.stop();
        t.diagnostic(`${summary.inputs_late} of ${summary.inputs} inputs were late`);
        assert.deepEqual([summary.players_peak, summary.desyncs], [3, 0]);

        const recording = path.join(recordings, fs.readdirSync(recordings).find((name) => name.endsWith('.trp')));
        const verdict = tactus('replay', 'verify', recording);
        assert.deepEqual([verdict.ok, verdict.hash], [true, summary.hash]);
        const scenario = path.join(site.folder, `${feed}.scenario`);
        tactus('replay', 'export', recording, '-o', scenario);
        const presses = [...fs.readFileSync(scenario, 'utf8').matchAll(/^(player \d+ )?hold /gm)];
        assert.equal(new Set(presses.map((press) => press[1])).size, 3, 'each player\'s controls are in the recording');
    });
}

test('the server\'s own link plays, asks for its password, and resumes; another key is refused', async (t) => {
    const passwordFile = path.join(site.folder, 'password');
    fs.writeFileSync(passwordFile, 'open sesame');
    const server = await serve(t, '--password-file', passwordFile);
    const page = await visit(t, desktop, `${server.url}#name=Ada`);
    await page.getByLabel('This server has a password.').fill('open sesame');
    await screenshot(page, 'online-password');
    await page.evaluate(() => {
        const send = RTCDataChannel.prototype.send;
        RTCDataChannel.prototype.send = function (bytes) {
            window.channel = this;
            send.call(this, bytes);
        };
    });
    await page.getByRole('button', { name: 'Join' }).click();
    await server.logs(/ joined/);
    await page.evaluate(() => window.channel.close());
    await server.logs(/ is back/);

    await page.goto(`${server.url}?name=Ada&server=localhost:${server.webPort}&key=${'1'.repeat(64)}`);
    await eventually(() => assert.match(page.log, /may be an impostor/));
    assert.equal((await server.stop()).players_peak, 1);
});
