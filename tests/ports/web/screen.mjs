// An X server for native games, Wine's among them, and a hand on its keyboard.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';

// The same as the Windows port's own tests have.
const winePrefix = path.join(process.env.XDG_CACHE_HOME ?? path.join(os.homedir(), '.cache'), 'tactus-ports/wine');

export class Screen {
    /** All that its programs have printed. */
    log = '';
    #env;
    #server;
    #wineLock;

    /** `home` is for the programs' settings, keys and caches. */
    constructor(home) {
        this.#env = {
            ...process.env, SDL_VIDEODRIVER: undefined, WAYLAND_DISPLAY: undefined, XMODIFIERS: undefined,
            SDL_AUDIODRIVER: 'dummy', LP_NUM_THREADS: '1', LC_ALL: 'C.UTF-8', WINEPREFIX: winePrefix, WINEDEBUG: '-all',
            WINEDLLOVERRIDES: 'mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=d',
            XDG_CONFIG_HOME: home, XDG_STATE_HOME: home, XDG_CACHE_HOME: home, XDG_DATA_HOME: home,
        };
    }

    async open(withWine) {
        // Its socket is only in the network namespace, where it cannot take the place of another X server's.
        this.#server = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '640x480x24', '-nolisten', 'tcp',
            '-nolisten', 'unix', '-noreset'], { stdio: ['ignore', 'pipe', 'ignore'] });
        this.#env.DISPLAY = `:${String(await once(this.#server.stdout, 'data')).trim()}`;
        if (withWine) {
            fs.mkdirSync(winePrefix, { recursive: true });
            this.#wineLock = spawn('flock', [path.join(winePrefix, 'tests.lock'), 'sh', '-c', 'echo; exec cat']);
            await once(this.#wineLock.stdout, 'data');
            // Wine's own processes start with the first program, and would keep its pipes open.
            await this.#runQuietly('wineserver', '--persistent');
            await this.#runQuietly('wine', 'cmd', '/c', 'exit');
        }
    }

    async close() {
        if (this.#wineLock) {
            await this.#runQuietly('wineserver', '--kill'); // This prefix's alone.
            this.#wineLock.stdin.end();
        }
        this.#server?.kill();
    }

    /** Starts a program that ends with the test. */
    start(test, program, ...words) {
        const child = spawn(program, words, { env: this.#env, stdio: ['ignore', 'ignore', 'pipe'] });
        const ended = once(child, 'exit');
        child.stderr.on('data', (text) => this.log += text);
        test.after(async () => {
            child.kill('SIGKILL');
            await ended;
            child.stderr.destroy();
        });
    }

    /** Holds a key for a moment in each window whose title matches, in turn. */
    async holdInEach(title, key) {
        const xdotool = (...words) => promisify(execFile)('xdotool', words, { env: this.#env, timeout: 20_000 });
        for (const window of (await xdotool('search', '--onlyvisible', '--name', title)).stdout.trim().split('\n')) {
            await xdotool('windowraise', window, 'windowfocus', '--sync', window, 'sleep', '0.2',
                'keydown', key, 'sleep', '0.6', 'keyup', key);
        }
    }

    #runQuietly(program, ...words) {
        return once(spawn(program, words, { env: this.#env, stdio: 'ignore' }), 'exit');
    }
}
