// The part of the extension that runs a game's tests, against the real program.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { runTests } from '../../editors/vscode/src/run-tests.js';

const tactus = join(process.env.TACTUS_BIN, 'tactus');

test('a failure has its file and line, and a program that is missing is an error', async (context) => {
    const cwd = mkdtempSync(join(tmpdir(), 'my game '));
    context.after(() => rmSync(cwd, { recursive: true }));
    execFileSync(tactus, ['new', cwd]);
    const [good, bad] = ['coins', 'bad é'].map((name) => join(cwd, 'tests', `${name}.scenario`));
    writeFileSync(bad, 'wait 1\nexpect now == 99\n');

    const failures = await runTests(tactus, [good, bad], { cwd });
    assert.deepEqual([...failures.keys()], [bad]);
    assert.equal(failures.get(bad).line, 2);
    assert.match(failures.get(bad).message, /^expected now == 99/);
    await assert.rejects(runTests(join(cwd, 'nothing'), [good], { cwd }), /ENOENT/);
});
