// The WebAssembly player. Its `game_` functions are in client/web/main.cpp, and its `page_` ones in the web platform.

/**
 * The part of Emscripten's file system, which is in memory, that the page uses.
 * @typedef {object} Files
 * @property {(path: string) => Uint8Array<ArrayBuffer>} readFile
 * @property {(path: string, bytes: Uint8Array) => void} writeFile
 * @property {(path: string) => void} unlink
 * @property {(path: string) => void} mkdirTree
 * @property {(path: string) => string[]} readdir
 * @property {(path: string) => { mode: number, ino: number, size: number, mtime: Date }} stat
 * @property {(mode: number) => boolean} isDir
 */

/**
 * What the web platform asks of the page.
 * @typedef {object} Page
 * @property {() => { width: number, height: number }} size
 * @property {() => boolean} isFullscreen
 * @property {(on: boolean) => void} setFullscreen
 * @property {(on: boolean) => void} showCursor
 * @property {() => boolean} prefersTouch
 * @property {(path: string) => void} offerFile
 * @property {(title: string, text: string, maxCharacters: number, isSecret: boolean) => void} openText
 * @property {() => void} closeText
 */

/** @typedef {string | number | boolean} Argument */

/**
 * @typedef {object} Module
 * @property {Files} FS
 * @property {Page} [page]
 * @property {import('./link.js').Links} [links]
 * @property {{ audioContext?: AudioContext }} [SDL2]
 * @property {(name: string, result: string, types: string[], values: Argument[]) => string | number} ccall
 */

const keptLogLines = 200;

export class Engine {
    #module;
    #isStopped = false;
    /** @type {(error: unknown) => void} */
    onCrash = () => {};

    /**
     * @param {Module} module
     * @param {string[]} log
     */
    constructor(module, log) {
        this.#module = module;
        this.files = module.FS;
        /** The last lines that it printed. */
        this.log = log;
    }

    /**
     * @param {URL} script
     * @param {Uint8Array} wasmBinary
     */
    static async load(script, wasmBinary) {
        /** @type {string[]} */
        const log = [];
        /** @param {string} line */
        const print = (line) => {
            console.log(line);
            log.push(line);
            log.splice(0, log.length - keptLogLines);
        };
        /** @type {{ default: (settings: object) => Promise<Module> }} */
        const { default: instantiate } = await import(script.href);
        return new Engine(await instantiate({ wasmBinary, print, printErr: print }), log);
    }

    /**
     * @param {Page} page
     * @param {import('./link.js').Links} links
     */
    connect(page, links) {
        this.#module.page = page;
        this.#module.links = links;
    }

    get isStopped() {
        return this.#isStopped;
    }

    /** For good. */
    stop() {
        this.#isStopped = true;
        this.setSounding(false);
    }

    /** @param {unknown} cause */
    crash(cause) {
        this.stop();
        this.onCrash(cause);
    }

    /** @param {boolean} on A browser starts sound only after a gesture. */
    setSounding(on) {
        const audio = this.#module.SDL2?.audioContext;
        (on && !this.#isStopped ? audio?.resume() : audio?.suspend())?.catch(() => {});
    }

    /**
     * Calls a function that returns a number or nothing. It is 0 once the engine has stopped.
     * @param {string} name
     * @param {...Argument} values
     */
    call(name, ...values) {
        return Number(this.#guarded(name, 'number', values));
    }

    /**
     * The same for one that returns text, which is then empty.
     * @param {string} name
     * @param {...Argument} values
     */
    ask(name, ...values) {
        return String(this.#guarded(name, 'string', values));
    }

    /**
     * Has the engine offer a bug report, if enough of it is left.
     * @param {string} reason
     */
    reportCrash(reason) {
        try {
            this.#module.ccall('game_report_crash', 'number', ['string'], [reason]);
        } catch (error) {
            this.log.push(`No replay could be written: ${error}`);
        }
    }

    /**
     * @param {string} name
     * @param {string} result
     * @param {Argument[]} values
     */
    #guarded(name, result, values) {
        try {
            return this.#isStopped ? '' : this.#module.ccall(name, result, values.map((each) => typeof each), values);
        } catch (error) {
            this.crash(error);
            return '';
        }
    }
}
