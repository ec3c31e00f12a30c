// Runs `tactus test`, and reads its answer.
const { execFile } = require('node:child_process');

/** @typedef {{ message: string, line?: number }} Failure The line is the test's own, counted from 1. */

/**
 * @param {string} file
 * @param {string} message
 * @returns {Failure}
 */
function placeFailure(file, message) {
    const place = message.startsWith(file) ? /^:(\d+):\d+: /.exec(message.slice(file.length)) : null;
    return place ? { message: message.slice(file.length + place[0].length), line: Number(place[1]) } : { message };
}

/**
 * Gives the failures by file. It rejects if the tests could not be run at all.
 * @param {string} program
 * @param {string[]} files Whole paths.
 * @param {{ cwd: string, signal?: AbortSignal }} options
 * @returns {Promise<Map<string, Failure>>}
 */
function runTests(program, files, options) {
    return new Promise((resolve, reject) => {
        execFile(program, ['test', '--json', ...files], { ...options, maxBuffer: Infinity }, (error, stdout, stderr) => {
            const last = stdout.trimEnd().split('\n').at(-1) ?? '';
            if ((error && error.code !== 1) || !last.startsWith('{') || !last.endsWith('}')) {
                reject(new Error(stderr || error?.message || `${program} gave no result`));
                return;
            }
            /** @type {{ failures: { path: string, message: string }[] }} */
            const { failures } = JSON.parse(last);
            resolve(new Map(failures.map(({ path, message }) => [path, placeFailure(path, message)])));
        });
    });
}

module.exports = { runTests };
