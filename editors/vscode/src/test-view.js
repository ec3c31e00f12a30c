// Lists a workspace's scenarios and replays in the Testing view, and runs or debugs them.
const path = require('node:path');
const vscode = require('vscode');
const { runTests } = require('./run-tests');

const TEST_FILES = '**/*.{scenario,trp}';
const FILES_PER_COMMAND = 32; // A command line is short on Windows.

/**
 * `out` holds the replays of failed tests, and `tactus test` passes over hidden folders.
 * @param {vscode.Uri} uri
 * @returns {boolean}
 */
function isTest(uri) {
    return !vscode.workspace.asRelativePath(uri, false).split('/').some((part) => part === 'out' || part.startsWith('.'));
}

/**
 * @param {vscode.TestController} controller
 * @param {vscode.TestRunRequest} request
 * @returns {{ item: vscode.TestItem, uri: vscode.Uri }[]}
 */
function chosenTests(controller, request) {
    const items = request.include ?? [...controller.items].map(([, item]) => item);
    return items.flatMap((item) => (item.uri && !request.exclude?.includes(item) ? [{ item, uri: item.uri }] : []));
}

/**
 * @param {string} program
 * @param {vscode.TestController} controller
 * @param {vscode.TestRunRequest} request
 * @param {vscode.CancellationToken} token
 * @returns {Promise<void>}
 */
async function run(program, controller, request, token) {
    const testRun = controller.createTestRun(request);
    const stop = new AbortController();
    const listener = token.onCancellationRequested(() => stop.abort());
    const waiting = chosenTests(controller, request);
    waiting.forEach(({ item }) => testRun.enqueued(item));
    for (let first = waiting[0]; first && !stop.signal.aborted; first = waiting[0]) {
        const cwd = vscode.workspace.getWorkspaceFolder(first.uri)?.uri.fsPath ?? path.dirname(first.uri.fsPath);
        const batch = waiting.splice(0, FILES_PER_COMMAND);
        batch.forEach(({ item }) => testRun.started(item));
        try {
            const failures = await runTests(program, batch.map(({ uri }) => uri.fsPath), { cwd, signal: stop.signal });
            for (const { item, uri } of batch) {
                const failure = failures.get(uri.fsPath);
                if (!failure) {
                    testRun.passed(item);
                    continue;
                }
                const message = new vscode.TestMessage(failure.message);
                if (failure.line) {
                    message.location = new vscode.Location(uri, new vscode.Position(failure.line - 1, 0));
                }
                testRun.failed(item, message);
            }
        } catch (error) {
            const message = new vscode.TestMessage(String(error));
            batch.forEach(({ item }) => (stop.signal.aborted ? testRun.skipped(item) : testRun.errored(item, message)));
        }
    }
    listener.dispose();
    testRun.end();
}

/**
 * The debugger takes one match, so this is of the first test that was chosen.
 * @param {vscode.TestController} controller
 * @param {vscode.TestRunRequest} request
 * @returns {Promise<void>}
 */
async function debug(controller, request) {
    const [test] = chosenTests(controller, request);
    if (test) {
        await vscode.debug.startDebugging(vscode.workspace.getWorkspaceFolder(test.uri),
            { type: 'tactus', request: 'launch', name: test.item.label, program: test.uri.fsPath });
    }
}

/**
 * @param {() => string} program
 * @returns {vscode.Disposable[]}
 */
function offerTests(program) {
    const controller = vscode.tests.createTestController('tactus', 'Tactus');
    /** @type {(uri: vscode.Uri) => vscode.TestItem} */
    const itemOf = (uri) => controller.createTestItem(uri.toString(), vscode.workspace.asRelativePath(uri), uri);
    const list = async () => {
        controller.items.replace((await vscode.workspace.findFiles(TEST_FILES)).filter(isTest).map(itemOf));
    };
    controller.resolveHandler = list;
    controller.refreshHandler = list;
    controller.createRunProfile('Run', vscode.TestRunProfileKind.Run,
        (request, token) => run(program(), controller, request, token), true);
    controller.createRunProfile('Debug', vscode.TestRunProfileKind.Debug, (request) => debug(controller, request), true);

    const watcher = vscode.workspace.createFileSystemWatcher(TEST_FILES, false, true, false);
    watcher.onDidCreate((uri) => isTest(uri) && controller.items.add(itemOf(uri)));
    watcher.onDidDelete((uri) => controller.items.delete(uri.toString()));
    return [controller, watcher];
}

module.exports = { offerTests };
