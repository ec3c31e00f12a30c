// Exported games in a real browser. Screenshots are left in build/ports/screenshots.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, before, test } from 'node:test';
import zlib from 'node:zlib';
import {
    desktop, downloaded, drop, eventually, frames, open, phone, picture, press, root, screenshot, Site, started, stored,
    tactus,
} from './site.mjs';

const site = new Site();
const counterName = 'Tom & "Jerry" </title></script><img src=x> {{engine}}';
const small = { viewport: { width: 320, height: 180 } };
// From the top of the pause menu, upward.
const toReport = ['Escape', ...Array(3).fill('ArrowUp'), 'Enter'];
const toSettings = ['Escape', ...Array(4).fill('ArrowUp'), 'Enter'];
let quest, counter;

/** The minimal example, which opens at once, saves what its player does, and has its touch controls mirrored. */
function exportCounter(subfolder, name, more = '') {
    const game = fs.mkdtempSync(path.join(site.folder, 'source-'));
    fs.cpSync(path.join(root, 'games/minimal'), game, { recursive: true });
    const edit = (file, change) => fs.writeFileSync(file, change(fs.readFileSync(file, 'utf8')));
    edit(path.join(game, 'game.toml'), (text) => text.replace('"Minimal"', JSON.stringify(name)) + `
[screens.title]
text = "Jumps: {world.jumps}"
anchor = "top_right"
when = "true"
[touch]
stick.at = [-50, -50]
buttons.jump = { at = [50, -50], size = 60, label = "Up" }
${more}`);
    edit(path.join(game, 'scripts/game.tac'), (text) => text.replace('walk(', `if pressed(jump) {
                jumps += 1
                log "jump {jumps}"
            }
            if held(jump) and vx > 1 { log "running jump" }
            walk(`) + 'saved world var jumps = 0\n');
    return site.export(game, subfolder);
}

/** Does something, and waits for the game's script to log the words. */
async function logs(page, words, action) {
    await Promise.all([page.waitForEvent('console', (line) => line.text().includes(`${words} (`)), action()]);
}

/** Lets isSounding() run in the context's pages. */
function listen(context) {
    return context.addInitScript(() => {
        const connect = AudioNode.prototype.connect;
        AudioNode.prototype.connect = function (target) {
            window.sound = connect.call(this, this.context.createAnalyser());
            return connect.call(this, target);
        };
    });
}

function isSounding() {
    const samples = new Float32Array(256);
    window.sound.getFloatTimeDomainData(samples);
    return samples.some((sample) => sample !== 0);
}

const jump = (page, count) => logs(page.page?.() ?? page, `jump ${count}`, () => page.press('canvas', 'z'));
const savedJumps = async (page, name = counterName) => JSON.parse(await stored(page, name, '.json')).world.jumps;

before(async () => {
    await site.start();
    quest = site.export(path.join(root, 'games/quest'), 'games/deep down/quest');
    counter = exportCounter('counter', counterName);
});
after(() => site.stop());

test('the engine is at most 1.2 MB with brotli', (t) => {
    const folder = path.join(site.folder, 'counter');
    const engine = path.join(folder, fs.readdirSync(folder).find((name) => name.startsWith('engine-')));
    const sizes = fs.readdirSync(engine).map((name) => zlib.brotliCompressSync(fs.readFileSync(path.join(engine, name))).length);
    const bytes = sizes.reduce((sum, size) => sum + size);
    t.diagnostic(`${bytes} bytes`);
    assert.ok(bytes > 100_000 && bytes <= 1_200_000, `${bytes} bytes`);
});

test('on a desktop the quest loads, sounds, saves, continues, and records a match that verifies', async (t) => {
    const context = await site.visitor(t);
    await listen(context);
    let page = await context.newPage();
    let sendRest;
    site.packGate = new Promise((resolve) => sendRest = resolve);
    await page.goto(quest);
    await page.waitForFunction(() => document.querySelector('progress').value > 0.5);
    assert.ok(await page.locator('progress').evaluate((bar) => bar.value < 1));
    await screenshot(page, 'loading');
    sendRest();
    await started(page);
    assert.equal(await page.title(), 'Emberlight');
    await screenshot(page, 'title');

    await press(page, 'Enter');
    await page.waitForFunction(isSounding);
    await page.keyboard.down('ArrowRight');
    await frames(page, 40);
    await page.keyboard.up('ArrowRight');
    await screenshot(page, 'quest');
    const report = await downloaded(page, () => press(page, ...toReport), path.join(site.folder, 'quest.trp'));
    const verdict = tactus('replay', 'verify', report);
    assert.ok(verdict.ok && verdict.ticks > 40);
    const heroAt = (tick) => tactus('replay', 'dump', report, '--tick', String(tick)).objects
        .find(({ type }) => type === 'Hero').x;
    assert.ok(heroAt(verdict.ticks) > heroAt(5) + 10);

    await press(page, 'Escape', 'Escape');
    await page.keyboard.down('ArrowRight');
    await eventually(async () => assert.match(await stored(page, 'Emberlight', '.json'), /"room": "(?!Village)/));
    await page.keyboard.up('ArrowRight');
    await press(page, ...toSettings, 'ArrowDown', 'ArrowLeft');
    await screenshot(page, 'settings');
    await page.close({ runBeforeUnload: true });
    page = await open(context, quest);
    assert.match(await stored(page, 'Emberlight', 'settings.toml'), /sound_volume = 70/);
    await screenshot(page, 'continue');
    await press(page, 'Enter');
    await frames(page, 20);
    await downloaded(page, () => press(page, ...toReport), report);
    const { objects } = tactus('replay', 'dump', report, '--tick', String(tactus('replay', 'verify', report).ticks));
    const { room } = Object.values(JSON.parse(await stored(page, 'Emberlight', '.json')).players)[0];
    assert.equal(objects.find(({ type }) => type === 'Hero').level, room);
});

test('an Ogg effect sounds, which takes the page\'s own checksum of its pages', async (t) => {
    const game = fs.mkdtempSync(path.join(site.folder, 'source-'));
    fs.cpSync(path.join(root, 'games/minimal'), game, { recursive: true });
    for (const sound of fs.readdirSync(path.join(game, 'sounds')).map((name) => path.join(game, 'sounds', name))) {
        fs.rmSync(sound);
        fs.copyFileSync(path.join(root, 'games/platformer/sounds/music/roost.ogg'), sound.replace(/wav$/, 'ogg'));
    }
    const context = await site.visitor(t, small);
    await listen(context);
    const page = await open(context, site.export(game, 'ogg'));
    await press(page, 'Enter');
    await eventually(async () => {
        await page.press('canvas', 'z');
        assert.ok(await page.evaluate(isSounding));
    });
});

test('progress outlasts a reload, a closed tab and a second tab, and is not another game\'s', async (t) => {
    const context = await site.visitor(t, small);
    let page = await open(context, counter);
    assert.equal(await page.title(), counterName);
    assert.equal(await page.locator('h1').textContent(), counterName);
    assert.equal(await page.locator('img').count(), 1);
    await jump(page, 1);
    await page.reload();
    await jump(await started(page), 2);
    await Promise.all([page.waitForEvent('close'), page.close({ runBeforeUnload: true })]);
    page = await open(context, counter);
    await jump(page, 3);

    const second = await open(context, counter);
    await jump(second, 4);
    await page.getByText('now open in another tab').waitFor();
    await Promise.all([page.waitForEvent('load'), page.getByText('Play here').click()]);
    await jump(await started(page), 5);
    await second.close();

    await page.goto(exportCounter('other', 'Other'));
    await jump(await started(page), 1);
    await page.goto(exportCounter('other', 'Renamed', '[save.renamed]\nOther = "Renamed"'));
    await page.reload();
    await jump(await started(page), 2);
});

test('a hidden tab saves and pauses; a gamepad, resizing and full screen work', async (t) => {
    const context = await site.visitor(t, small);
    const page = await open(context, counter);
    await jump(page, 1);
    await page.evaluate(() => {
        window.requestFrame = window.requestAnimationFrame;
        window.requestAnimationFrame = (callback) => window.nextFrame = callback;
        Object.defineProperty(document, 'hidden', { value: true, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
    });
    await eventually(async () => assert.equal(await savedJumps(page), 1));
    await page.evaluate(() => {
        delete document.hidden;
        document.dispatchEvent(new Event('visibilitychange'));
        window.requestAnimationFrame = window.requestFrame;
        window.nextFrame?.();
        const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
        window.pad = { id: 'Pad', index: 0, connected: true, mapping: 'standard', axes: [0, 0, 0, 0], buttons };
        navigator.getGamepads = () => [{ ...window.pad, timestamp: performance.now() }];
        dispatchEvent(Object.assign(new Event('gamepadconnected'), { gamepad: navigator.getGamepads()[0] }));
    });
    const pressA = async () => {
        for (const pressed of [false, true, false]) {
            await page.evaluate((state) => window.pad.buttons[0] = state, { pressed, value: Number(pressed) });
            await frames(page, 4);
        }
    };
    await pressA(); // Resume, and so no jump.
    await logs(page, 'jump 2', pressA);
    await press(page, 'Escape');
    await page.evaluate(() => dispatchEvent(new Event('blur')));
    await eventually(async () => assert.equal(await savedJumps(page), 2));

    await page.setViewportSize({ width: 400, height: 300 });
    await page.waitForFunction(() => document.querySelector('canvas').height === 300);
    await press(page, 'Alt+Enter');
    await page.waitForFunction(() => document.fullscreenElement);
});

test('on a phone it fills the screen either way up, and takes two fingers and the keyboard', async (t) => {
    const context = await site.visitor(t, phone);
    const page = await context.newPage();
    const device = await context.newCDPSession(page);
    await device.send('Emulation.setSafeAreaInsetsOverride', { insets: { left: 30, bottom: 10 } });
    await page.goto(counter);
    await started(page);
    const canvas = page.locator('canvas');
    assert.deepEqual(await canvas.boundingBox(), { x: 30, y: 0, width: 420, height: 230 });
    assert.deepEqual(await canvas.evaluate(({ width, height }) => [width, height]), [840, 460]);
    const touch = (type, ...touchPoints) => device.send('Input.dispatchTouchEvent', { type, touchPoints });
    await touch('touchStart', { id: 1, x: 380, y: 170 });
    await touch('touchMove', { id: 1, x: 410, y: 170 });
    await logs(page, 'running jump', () => touch('touchStart', { id: 1, x: 410, y: 170 }, { id: 2, x: 81, y: 179 }));
    await screenshot(page, 'phone-two-fingers');
    await touch('touchEnd');

    await press(page, ...toSettings, 'Enter');
    const field = page.getByLabel('Name');
    assert.ok(await field.evaluate((input) => input === document.activeElement));
    await page.keyboard.insertText('Zoë 小');
    await screenshot(page, 'phone-name');
    await page.getByRole('button', { name: 'OK' }).tap();
    await eventually(async () => assert.match(await stored(page, counterName, 'settings.toml'), /name = .Zoë 小.\n/));

    await device.send('Emulation.setSafeAreaInsetsOverride', { insets: { top: 30 } });
    await page.goto(site.export(path.join(root, 'games/platformer'), 'platformer'));
    await started(page);
    await screenshot(page, 'phone-landscape');
    await page.setViewportSize({ width: 280, height: 500 });
    await page.waitForFunction(() => document.querySelector('canvas').height === 940);
    await frames(page, 2);
    await screenshot(page, 'phone-portrait');
});

test('it plays offline, and still picks up a new export', async (t) => {
    const context = await site.visitor(t, { ...small, serviceWorkers: 'allow' });
    const address = exportCounter('installed', 'First');
    const page = await open(context, address);
    const manifest = JSON.parse(fs.readFileSync(path.join(site.folder, 'installed/manifest.json')));
    assert.equal(manifest.name, 'First');
    const device = await context.newCDPSession(page);
    assert.deepEqual((await device.send('Page.getAppManifest')).errors, []);
    const playOffline = async (title) => {
        await device.send('Network.clearBrowserCache');
        site.isDown = true;
        await page.goto(new URL(manifest.start_url, address).href);
        await jump(await started(page), 1);
        assert.equal(await page.title(), title);
        site.isDown = false;
    };
    t.after(() => site.isDown = false);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const [firstCache] = await page.evaluate(() => caches.keys());
    await playOffline('First');

    exportCounter('installed', 'Second');
    await page.goto(address);
    assert.equal(await (await started(page)).title(), 'Second');
    await eventually(async () => assert.ok(!(await page.evaluate(() => caches.keys())).includes(firstCache)));
    await playOffline('Second');
});

test('a crash gives a report, which plays from a link or a drop, through a lost context, and saves nothing', async (t) => {
    const context = await site.visitor(t, desktop);
    const page = await open(context, counter);
    await jump(page, 1);
    await eventually(async () => assert.equal(await savedJumps(page), 1));
    await page.evaluate(() => WebGL2RenderingContext.prototype.drawElements = () => {
        throw new WebAssembly.RuntimeError('unreachable');
    });
    const save = page.getByText('Save a bug report');
    await save.waitFor();
    await screenshot(page, 'crash');
    const report = await downloaded(page, () => save.click(), path.join(site.folder, 'crash.trp'));
    assert.ok(tactus('replay', 'verify', report).ok);

    await page.goto(`${counter}?replay=/crash.trp&tick=20`);
    await started(page);
    const atStart = await picture(page);
    assert.ok(atStart.colours > 10);
    await screenshot(page, 'replay');
    await page.evaluate(() => {
        window.loser = document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context');
        window.loser.loseContext();
    });
    await page.getByText('taken the picture away').waitFor();
    await frames(page, 2);
    await page.evaluate(() => window.loser.restoreContext());
    await eventually(async () => assert.deepEqual(await picture(page), atStart));
    await press(page, 'End');
    const atEnd = await picture(page);
    assert.notDeepEqual(atEnd, atStart);
    await Promise.all([page.waitForURL(counter), page.keyboard.press('Escape').then(async () => {
        await press(page, 'ArrowUp');
        await page.keyboard.press('Enter'); // Title menu.
    })]);
    await jump(await started(page), 2);

    await drop(page, 'This is no replay.');
    await page.getByText('That replay cannot be played').waitFor();
    await press(page, 'Escape');
    await jump(page, 3);
    await drop(page, fs.readFileSync(report));
    await eventually(async () => {
        await press(page, 'End');
        assert.equal((await picture(page)).colours, atEnd.colours);
    });
    await page.goto(`${counter}?replay=/missing.trp`);
    await page.getByText('gave status 404').waitFor();
    assert.equal(await savedJumps(page), 3);
});

test('it plays in a frame, and says so if storage is blocked or full', async (t) => {
    const context = await site.visitor(t, small);
    fs.writeFileSync(path.join(site.folder, 'frame.html'),
        `<body style="margin: 0"><iframe src="${counter}index.html" width=300 height=170></iframe>`);
    const page = await context.newPage();
    const openFrame = async (host) => {
        await page.goto(`${site.origin.replace('127.0.0.1', host)}/frame.html`);
        return started(page.frames()[1]);
    };
    const first = await openFrame('127.0.0.1');
    await jump(first, 1);
    await eventually(async () => assert.equal(await savedJumps(first), 1));
    await jump(await openFrame('127.0.0.1'), 2);
    await eventually(async () => assert.equal(await savedJumps(page), 2));

    await page.goto(counter);
    await started(page);
    const device = await context.newCDPSession(page);
    await page.evaluate(() => {
        window.put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = () => {
            throw new DOMException('', 'QuotaExceededError');
        };
    });
    await jump(page, 3);
    await page.getByText('storage is full').waitFor();
    await page.evaluate(() => {
        IDBObjectStore.prototype.put = window.put;
    });
    await page.getByText('storage is full').waitFor({ state: 'hidden' });
    assert.equal(await savedJumps(page), 3);
    await device.send('Storage.clearDataForOrigin', { origin: site.origin, storageTypes: 'indexeddb' });
    await jump(page, 4);
    await page.getByText('not being saved').waitFor();
    await page.getByText('not being saved').waitFor({ state: 'hidden' });
    assert.equal(await savedJumps(page), 4);

    const frame = await openFrame('localhost'); // A private window gives another site's frame no storage.
    await frame.getByText('Try the game in a tab of its own').waitFor();
    await jump(frame, 1);
    await screenshot(page, 'blocked');
});

test('without WebGL2, or a server, it says so', async (t) => {
    const page = await (await site.visitor(t)).newPage();
    await page.goto(`file://${site.folder}/counter/index.html`);
    await page.getByText('only from a web server').waitFor();
    await page.addInitScript(() => HTMLCanvasElement.prototype.getContext = () => null);
    await page.goto(counter);
    await page.getByText('needs WebGL2').waitFor();
    await screenshot(page, 'no-webgl');
});
