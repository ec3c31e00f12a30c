// A careless static host on loopback, with exported games in it, and Chromium to visit it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../../..', import.meta.url));
const { chromium } = createRequire(path.join(root, 'ports/package.json'))('playwright-core');
export const bin = process.env.TACTUS_BIN ?? path.join(root, 'build/release/bin');
const screenshots = path.join(root, 'build/ports/screenshots');
const patience = 120_000;

export const desktop = { viewport: { width: 480, height: 270 } };
export const phone = { viewport: { width: 450, height: 240 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

export function tactus(...words) {
    return JSON.parse(execFileSync(path.join(bin, 'tactus'), [...words, '--json'], { encoding: 'utf8' }).trim()
        .split('\n').at(-1));
}

/** Waits until `check` throws nothing. */
export async function eventually(check) {
    for (const deadline = Date.now() + patience; ; await sleep(100)) {
        try {
            return await check();
        } catch (error) {
            if (Date.now() > deadline) {
                throw error;
            }
        }
    }
}

export class Site {
    folder = fs.mkdtempSync(path.join(os.tmpdir(), 'tactus-web-'));
    isDown = false;
    /** A pack is sent only in half until this settles. */
    packGate = null;

    async start(flags = []) {
        this.server = http.createServer((request, response) => this.#serve(request, response)).listen(0, '127.0.0.1');
        await once(this.server, 'listening');
        this.origin = `http://127.0.0.1:${this.server.address().port}`;
        this.browser = await chromium.launch({
            executablePath: process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
            args: ['--disable-gpu', '--disable-quic', '--no-first-run', '--disable-background-networking',
                '--disable-component-update', '--disable-sync', '--enable-unsafe-swiftshader',
                '--autoplay-policy=document-user-activation-required', ...flags],
        });
    }

    async stop() {
        await this.browser?.close();
        this.server.close();
        fs.rmSync(this.folder, { recursive: true });
    }

    /** It has everything cached for an hour, and does not know WebAssembly's type. */
    async #serve(request, response) {
        const name = decodeURIComponent(new URL(request.url, this.origin).pathname).replace(/\/$/, '/index.html');
        const file = path.join(this.folder, name);
        if (this.isDown) {
            request.socket.destroy();
        } else if (!fs.existsSync(file)) {
            response.writeHead(404).end();
        } else {
            const type = { '.html': 'text/html', '.js': 'text/javascript' }[path.extname(file)] ?? 'text/plain';
            const bytes = fs.readFileSync(file);
            response.writeHead(200, { 'content-type': type, 'cache-control': 'max-age=3600' });
            response.write(bytes.subarray(0, bytes.length >> 1));
            await (file.endsWith('.tpk') ? this.packGate : null);
            response.end(bytes.subarray(bytes.length >> 1));
        }
    }

    /** Gives its address. */
    export(game, subfolder, ...words) {
        assert.ok(tactus('export', game, '--target', 'web', '-o', path.join(this.folder, subfolder), ...words).ok);
        return `${this.origin}/${encodeURI(subfolder)}/`;
    }

    /** A browser profile for one test, which fails on an uncaught error or a request to another server. */
    async visitor(test, options = desktop, port = new URL(this.origin).port) {
        const context = await this.browser.newContext({ serviceWorkers: 'block', locale: 'en', ...options });
        context.setDefaultTimeout(patience);
        const faults = [];
        context.on('weberror', (error) => faults.push(error.error().stack));
        context.on('console', (line) => /GL_INVALID|WebGL: INVALID/.test(line.text()) && faults.push(line.text()));
        context.on('request', (request) => {
            if (/^http/.test(request.url()) && new URL(request.url()).port !== port) {
                faults.push(request.url());
            }
        });
        test.after(async () => {
            await context.close();
            assert.deepEqual(faults, []);
        });
        return context;
    }
}

export function frames(page, count) {
    return page.evaluate(async (left) => {
        while (left-- > 0) {
            await new Promise(requestAnimationFrame);
        }
    }, count);
}

/** Waits until the game has the whole page, and has faded in. */
export async function started(page) {
    await page.locator('#progress').waitFor({ state: 'hidden' });
    assert.equal(await page.locator('#message').innerText(), '');
    await page.evaluate(async () => {
        for (let count = 0, start = performance.now(); count < 8 || performance.now() - start < 400; ++count) {
            await new Promise(requestAnimationFrame);
        }
    });
    return page;
}

export async function open(context, url) {
    const page = await context.newPage();
    await page.goto(url);
    return started(page);
}

export async function press(page, ...keys) {
    for (const key of keys) {
        await page.keyboard.press(key);
        await frames(page, 2);
    }
}

export function screenshot(page, name) {
    return page.screenshot({ path: path.join(screenshots, `web-${name}.png`) });
}

/** The canvas's next frame, as its number of colours and a checksum. */
export function picture(page) {
    return page.evaluate(async () => {
        await new Promise(requestAnimationFrame);
        const canvas = document.querySelector('canvas');
        const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
        copy.drawImage(canvas, 0, 0);
        const pixels = new Uint32Array(copy.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
        return { colours: new Set(pixels).size, sum: pixels.reduce((sum, pixel) => (sum * 31 + pixel) % 1e9, 0) };
    });
}

/** The text of the file with this ending that IndexedDB has for a game, or nothing. */
export function stored(page, game, ending) {
    return page.evaluate(async ([name, end]) => {
        const result = (request) => new Promise((resolve, reject) => {
            request.onsuccess = () => resolve(request.result);
            request.onerror = () => reject(request.error);
        });
        const database = await result(indexedDB.open(name));
        const store = database.transaction('files').objectStore('files');
        const [paths, files] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
        database.close();
        return new TextDecoder().decode(files[paths.findIndex((each) => each.endsWith(end))]);
    }, [`tactus/${game}`, ending]);
}

/** Does something that starts a download, and gives the file's path. */
export async function downloaded(page, action, file) {
    const [download] = await Promise.all([page.waitForEvent('download'), action()]);
    await download.saveAs(file);
    return file;
}

export async function drop(page, bytes) {
    await page.evaluate((base64) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (each) => each.charCodeAt(0))], 'dropped.trp'));
        document.querySelector('canvas').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
    }, Buffer.from(bytes).toString('base64'));
}
