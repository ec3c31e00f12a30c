// VS Code's own test client for debug adapters, with short forms for what the tests do often.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const here = path.dirname(fileURLToPath(import.meta.url));
const { DebugClient } = createRequire(path.join(here, '../../ports/'))('@vscode/debugadapter-testsupport');

export const program = (name) => path.join(process.env.TACTUS_BIN, name);
export const tactus = (...words) => JSON.parse(execFileSync(program('tactus'), [...words, '--json'], { stdio: 'pipe' }));

/** A copy of the game, and a debugger that has not been given it yet. Both go when the test ends. */
export class Session extends DebugClient {
    static async open(test) {
        const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'dap-'));
        const session = new Session(folder);
        test.after(async () => {
            await session.stop();
            fs.rmSync(folder, { recursive: true });
        });
        await session.start();
        await session.initializeRequest();
        return session;
    }

    constructor(folder) {
        const env = { ...process.env };
        for (const kind of ['CACHE', 'CONFIG', 'DATA', 'STATE']) {
            env[`XDG_${kind}_HOME`] = folder;
        }
        super(program('tactus'), 'dap', 'tactus', { env });
        Object.assign(this, { env, folder, game: path.join(folder, 'gäme 1'), output: '', defaultTimeout: 60_000 });
        this.script = path.join(this.game, 'scripts/game.tac');
        fs.cpSync(path.join(here, 'debugged'), this.game, { recursive: true });
        this.on('output', (event) => { this.output += event.body.output; });
    }

    edit(change) {
        fs.writeFileSync(this.script, change(fs.readFileSync(this.script, 'utf8')));
    }

    lineOf(text) {
        return fs.readFileSync(this.script, 'utf8').split('\n').findIndex((line) => line.includes(text)) + 1;
    }

    /** Each is a line's text, or a breakpoint with that as its `text`. */
    async breakAt(...places) {
        const breakpoints = places.map((place) => ({ ...(place.text && place), line: this.lineOf(place.text ?? place) }));
        return (await this.setBreakpointsRequest({ source: { path: this.script }, breakpoints })).body.breakpoints;
    }

    /** Gives the stop that a request leads to, with its frames, its tick and the text of its line. */
    async go(command, more = {}) {
        const [stopped] = await Promise.all([this.waitForEvent('stopped'), this.send(command, { threadId: 1, ...more })]);
        return this.describe(stopped);
    }

    async describe(stopped) {
        const frames = (await this.stackTraceRequest({ threadId: 1 })).body.stackFrames;
        const tick = Number((await this.threadsRequest()).body.threads[0].name.split(' ')[1]);
        const code = fs.readFileSync(this.script, 'utf8').split('\n')[frames[0].line - 1]?.slice(frames[0].column - 1);
        return { ...stopped.body, frames, tick, code };
    }

    async begin(settings, ...places) {
        await Promise.all([this.waitForEvent('initialized'), this.launchRequest({ program: this.game, ticks: 130, ...settings })]);
        await this.breakAt(...places);
        return this.go('configurationDone');
    }

    async value(expression, frameId = 1) {
        return (await this.evaluateRequest({ expression, frameId, context: 'watch' })).body.result;
    }

    async open(variablesReference, more = {}) {
        const { variables } = (await this.variablesRequest({ variablesReference, ...more })).body;
        return Object.fromEntries(variables.map((variable) => [variable.name, variable]));
    }

    async scope(name, frameId = 1) {
        const { scopes } = (await this.scopesRequest({ frameId })).body;
        return scopes.find((scope) => scope.name.startsWith(name))?.variablesReference;
    }

    async values(name, frameId = 1) {
        const variables = Object.values(await this.open(await this.scope(name, frameId)));
        return Object.fromEntries(variables.map((variable) => [variable.name, variable.value]));
    }

    async watch(name, variablesReference, condition) {
        const { dataId } = (await this.dataBreakpointInfoRequest({ name, variablesReference })).body;
        await this.setDataBreakpointsRequest({ breakpoints: [{ dataId, condition }] });
    }
}
