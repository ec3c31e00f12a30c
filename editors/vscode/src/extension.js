// Starts the language server, and offers the debugger and the tests. All three are the `tactus` program.
const vscode = require('vscode');
const { LanguageClient } = require('vscode-languageclient/node');
const { offerTests } = require('./test-view');

/** @type {LanguageClient | undefined} */
let client;

/** @returns {string} */
function program() {
    return vscode.workspace.getConfiguration('tactus').get('path') || 'tactus';
}

/** @returns {Promise<void>} */
async function stopServer() {
    const old = client;
    client = undefined;
    if (old?.needsStop()) {
        await old.dispose();
    }
}

/**
 * @param {vscode.LogOutputChannel} outputChannel
 * @returns {Promise<void>}
 */
async function startServer(outputChannel) {
    await stopServer();
    client = new LanguageClient('tactus', 'Tactus', { command: program(), args: ['lsp'] }, {
        outputChannel,
        // The server passes over any TOML file that is no part of a game.
        documentSelector: [{ scheme: 'file', language: 'tactus' }, { scheme: 'file', pattern: '**/*.toml' }],
    });
    try {
        await client.start();
    } catch {
        const message = `Cannot start "${program()} lsp". Put tactus on your PATH, or give its path in the settings.`;
        if (await vscode.window.showErrorMessage(message, 'Open Settings')) {
            await vscode.commands.executeCommand('workbench.action.openSettings', 'tactus.path');
        }
    }
}

/**
 * With no launch.json, F5 plays the open folder.
 * @param {vscode.WorkspaceFolder | undefined} folder
 * @param {vscode.DebugConfiguration} configuration
 * @returns {vscode.DebugConfiguration}
 */
function resolveDebugConfiguration(folder, configuration) {
    if (configuration.request || !folder) {
        return configuration;
    }
    return { type: 'tactus', request: 'launch', name: 'Play with a bot', program: folder.uri.fsPath, bots: 1 };
}

/**
 * @param {vscode.ExtensionContext} context
 * @returns {void}
 */
function activate(context) {
    const output = vscode.window.createOutputChannel('Tactus', { log: true });
    context.subscriptions.push(
        output,
        vscode.commands.registerCommand('tactus.restartServer', () => startServer(output)),
        vscode.workspace.onDidChangeConfiguration((change) => {
            if (change.affectsConfiguration('tactus.path')) {
                void startServer(output);
            }
        }),
        vscode.debug.registerDebugConfigurationProvider('tactus', { resolveDebugConfiguration }),
        vscode.debug.registerDebugAdapterDescriptorFactory('tactus', {
            createDebugAdapterDescriptor: (session) =>
                new vscode.DebugAdapterExecutable(program(), ['dap'], { cwd: session.workspaceFolder?.uri.fsPath }),
        }),
        ...offerTests(program));
    void startServer(output);
}

module.exports = { activate, deactivate: stopServer };
