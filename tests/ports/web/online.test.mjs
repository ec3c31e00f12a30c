// Browsers and native clients in one room, behind a bad network. All of it runs in a network namespace of its own. With
// WITH_WINDOWS, the Windows export plays too, under Wine.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { tcpRelay, udpRelay } from './relays.mjs';
import { Screen } from './screen.mjs';
import { bin, eventually, frames, picture, root, screenshot, Site, tactus } from './site.mjs';

assert.deepEqual(Object.keys(os.networkInterfaces()), ['lo'], 'run this as `./run ports web` does');

const game = path.join(root, 'games/minimal');
const desktop = { viewport: { width: 320, height: 180 } };
const phone = { viewport: { width: 320, height: 180 }, hasTouch: true, isMobile: true };
const site = new Site();
const screen = new Screen(site.folder);
const windowsGame = process.env.WITH_WINDOWS ? exportForWindows() : null;

before(() => Promise.all([
    site.start(['--allow-loopback-in-peer-connection', '--disable-features=WebRtcHideLocalIpsWithMdns']),
    screen.open(windowsGame !== null)]));
after(async () => {
    await screen.close();
    await site.stop();
});

function exportForWindows() {
    const folder = path.join(site.folder, 'windows');
    tactus('export', game, '--target', 'windows', '--player', path.join(root, 'build/ports/players/windows'), '-o', folder);
    return path.join(folder, fs.readdirSync(folder).find((name) => name.endsWith('.exe')));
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

/** How many players have held a control in a recording, which may still be being written. */
function playersWhoPressed(recording) {
    const scenario = `${recording}.scenario`;
    fs.rmSync(scenario, { force: true });
    tactus('replay', 'export', recording, '-o', scenario);
    const presses = [...fs.readFileSync(scenario, 'utf8').matchAll(/^(player \d+ )?hold /gm)];
    return new Set(presses.map((press) => press[1])).size;
}

/** Leans on the stick, which is wherever a thumb lands on the left. */
async function pushStick(page, milliseconds) {
    const screen = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => screen.send('Input.dispatchTouchEvent', { type, touchPoints });
    await touch('touchStart', { x: 50, y: 130 });
    await touch('touchMove', { x: 100, y: 130 });
    await sleep(milliseconds);
    await touch('touchEnd');
    await screen.detach();
}

const who = `a phone, a desktop${windowsGame ? ', Windows' : ''} and a native client`;

for (const [feed, hostDevice, guestDevice] of [['state', phone, desktop], ['inputs', desktop, phone]]) {
    test(`${who} meet by code and play on the ${feed} feed, at 150 ms with 5% loss`, async (t) => {
        const recordings = path.join(site.folder, feed);
        const server = await serve(t, '--no-page', '--feed', feed, '--max-rooms', '2', '--record', recordings);
        // The host's export names the server, and the guest's link does. The guest's network passes no UDP.
        const named = site.export(game, feed + '-named', '--server-key', server.key,
            '--server', `127.0.0.1:${await udpRelay(t, server.webPort, '127.0.0.2')}`);
        const linked = `${site.export(game, feed + '-linked')}#name=Bo&key=${server.key}` +
            `&server=127.0.0.1:${await tcpRelay(t, server.webPort, '127.0.0.3')}`;
        const host = await visit(t, hostDevice, `${named}#name=Ada&host`);
        const code = await eventually(() => {
            assert.match(host.log, /room code /);
            return /room code ([\w-]+)/.exec(host.log)[1];
        });

        const programs = [[path.join(bin, 'tactus-client')], ...(windowsGame ? [['wine', windowsGame]] : [])];
        for (const [index, program] of programs.entries()) {
            screen.start(t, ...program, '--join', code, '--name', `Guest${index}`, '--size', '160x90', '--mute',
                '--connect', `127.0.0.1:${await udpRelay(t, server.port, `127.0.0.${4 + index}`)}`,
                '--server-key', server.key, '--seconds', '200');
        }
        const guest = await visit(t, guestDevice, `${linked}&code=${code}`);
        const players = 2 + programs.length;
        for (let index = 0; index < players; ++index) {
            await eventually(() => assert.match(server.log, new RegExp(`\\(127.0.0.${2 + index}\\) joined`), screen.log));
        }
        assert.match(host.log, /over a data channel/);
        assert.match(guest.log, /over a WebSocket/);

        const name = fs.readdirSync(recordings).find((each) => each.endsWith(`${code}.trp`));
        const recording = path.join(recordings, name);
        for (const page of [host, guest]) {
            await eventually(async () => assert.ok((await picture(page)).colours > 8));
        }
        await frames(host, 30);
        await host.keyboard.press('Escape'); // The room's code is shown over the game.
        const play = (page, device) =>
            device === phone ? pushStick(page, 1500) : page.keyboard.press('ArrowRight', { delay: 1500 });
        await eventually(async () => {
            await Promise.all([play(host, hostDevice), play(guest, guestDevice), screen.holdInEach('^Minimal$', 'Right')]);
            assert.equal(playersWhoPressed(recording), players, 'each player\'s controls are in the room\'s recording');
        });
        await screenshot(host, `online-${feed}-host`);
        await screenshot(guest, `online-${feed}-guest`);
        assert.doesNotMatch(server.log, / left/);
        const summary = await server.stop();
        t.diagnostic(`${summary.inputs_late} of ${summary.inputs} inputs were late`);
        assert.deepEqual([summary.players_peak, summary.desyncs], [players, 0]);
        assert.ok(tactus('replay', 'verify', recording).ok);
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
