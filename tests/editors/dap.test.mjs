// `tactus dap`, driven as an editor drives it.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { program, Session, tactus } from './dap-client.mjs';

const names = (stop) => stop.frames.map((frame) => frame.name.split(' ')[0]);
const labelOf = (stop) => stop.frames[0].name.match(/\((.*)\)/)[1];

function record(session) {
    const file = path.join(session.folder, 'sent.trp');
    return { file, hash: tactus('run', session.game, '--bots', '1', '--ticks', '130', '--record', file).hash };
}

test('the client\'s own check of a breakpoint passes', async (t) => {
    const session = await Session.open(t);
    await session.hitBreakpoint({ program: session.game }, { path: session.script, line: session.lineOf('health = 5') });
});

test('steps go in, over, out and back', async (t) => {
    const session = await Session.open(t);
    assert.equal((await session.begin({}, 'let carried')).reason, 'breakpoint');
    const steps = [
        ['stepIn', 'var sum = bonus'], ['next', 'for slot in slots {'], ['next', 'sum += slot.count'],
        ['stepBack', 'for slot in slots {'], ['stepOut', 'player.coins = carried'],
        ['stepBack', 'let carried = total(player.bag, 40)'], ['next', 'player.coins = carried'],
    ];
    for (const [command, code] of steps) {
        assert.equal((await session.go(command)).code, code, command);
    }
    assert.equal(await session.value('player.coins'), '0');
    await session.go('next');
    assert.equal(await session.value('player.coins'), '42');
    const inside = await session.go('stepIn');
    assert.match(inside.frames[0].name, /polish \(Coin#/);
    assert.match(inside.frames[1].name, /Walk.tick \(Hero#/);
    await session.go('next');
    assert.deepEqual(await session.values('Locals'), { amount: '3', doubled: '6' });
    assert.equal(await session.value('worth + doubled'), '7');
});

test('values are shown as the language writes them', async (t) => {
    const session = await Session.open(t);
    await session.begin({}, 'sum += slot.count');
    const slot = 'Slot(item: Item.key, count: 2)';
    assert.deepEqual(await session.values('Locals'), { slots: `[${slot}]`, bonus: '40', sum: '40', slot });
    assert.deepEqual(await session.values('Locals', 2), {});
    const own = await session.values('Object Hero#');
    assert.deepEqual([own.health, own.name, own.state], ['5', '"Zoë"', 'Walk']);
    const { bag } = await session.open(await session.scope('Player 1'));
    assert.deepEqual([bag.type, bag.indexedVariables], ['list[Slot, 12]', 1]);
    const { count } = await session.open((await session.open(bag.variablesReference))['[0]'].variablesReference);
    assert.deepEqual([count.value, count.evaluateName], ['2', 'player.bag[0].count']);
    const { rock } = await session.open(await session.scope('World'));
    assert.equal(rock.type, 'bool[4][70]');
    assert.deepEqual(Object.keys(await session.open(rock.variablesReference, { start: 1, count: 2 })), ['[1]', '[2]']);
});

test('expressions are the language\'s, and change nothing', async (t) => {
    const session = await Session.open(t);
    const hero = labelOf(await session.begin({}, 'sum += slot.count'));
    const results = {
        'total(slots, sum) + health': '47', 'slots': '[Slot(item: Item.key, count: 2)]', '[sum, 2]': '[40, 2]',
        'slot.item == key and grounded': 'true', '(1, 2) * 1.5': '(1.5, 3)', 'nearest(Coin).worth': '1',
        [`${hero}.health`]: '5', 'nearest(Coin).state': 'Idle', 'name == "a#b"': 'false',
    };
    for (const [expression, result] of Object.entries(results)) {
        assert.equal(await session.value(expression), result, expression);
    }
    const errors = {
        'helth': /did you mean 'health'/, 'slots[bonus]': /index 40 is outside 0 to 0/, 'health = 1': /only look/,
        'spawn(Coin, position)': /only look/, 'sum +': /expected/, 'Nobody#12345678': /label/,
    };
    for (const [expression, error] of Object.entries(errors)) {
        await assert.rejects(session.value(expression), error, expression);
    }
    await assert.rejects(session.value('sum', 2), /unknown name/);
});

test('a step crosses a wait with its object, either way', async (t) => {
    const session = await Session.open(t);
    const first = await session.begin({}, 'wait ticks');
    assert.deepEqual(names(first), ['blink', 'Idle.run']);
    assert.equal(first.frames[1].line, session.lineOf('blink(pause'));
    assert.deepEqual(await session.values('Locals', 2), { pause: '3', turn: '0' });
    const after = await session.go('next');
    assert.deepEqual([after.code, labelOf(after), await session.value('ticks')], ['hidden = false', labelOf(first), '3']);
    assert.ok(after.tick >= 2);
    const back = await session.go('stepBack');
    assert.deepEqual([back.code, back.tick, labelOf(back)], [first.code, first.tick, labelOf(first)]);
    await session.breakAt();
    assert.equal((await session.go('stepOut')).code, 'log "blinked {turn}"');
    await session.go('next');
    assert.equal((await session.go('next')).tick, after.tick + 4);
    assert.equal((await session.go('next')).code, 'wait 100');
    const last = await session.go('next');
    assert.deepEqual([last.code, last.tick, labelOf(last)], ['goto Dull', after.tick + 104, labelOf(first)]);
    assert.equal((await session.go('next')).reason, 'step'); // It never runs again, so another object is next.
});

test('a breakpoint takes a condition, an object, a column or a message', async (t) => {
    const session = await Session.open(t);
    const one = await session.begin({}, { text: 'log "blinked', condition: 'turn == 1' });
    const other = await session.go('continue');
    assert.deepEqual([await session.value('turn'), other.tick], ['1', one.tick]);
    assert.notEqual(labelOf(one), labelOf(other));
    assert.equal(session.output.match(/blinked/g).length, 3);

    await session.breakAt({ text: 'rounds += 0', condition: labelOf(other) });
    const stops = [await session.go('continue'), await session.go('continue'), await session.go('reverseContinue')];
    assert.deepEqual(stops.map(labelOf), Array(3).fill(labelOf(other)));
    assert.deepEqual(stops.map((stop) => stop.tick - one.tick), [1, 2, 1]);

    const source = { path: session.script };
    const { breakpoints } = (await session.send('breakpointLocations', { source, line: session.lineOf('health -= 1') })).body;
    assert.equal(breakpoints.length, 3);
    await session.breakAt({ text: 'health -= 1', column: breakpoints[1].column }, { text: 'return sum', logMessage: 'sum is {sum}' });
    assert.match((await session.go('continue')).code, /^health -= 1/);
    assert.match(session.output, /sum is 42 \(Hero#/);

    const refused = await session.breakAt({ text: 'let carried', condition: 'helth > 1' }, 'steer(');
    assert.deepEqual(refused.map((each) => each.verified), [false, false]);
    assert.match(refused[0].message, /did you mean 'health'/);
});

test('it stops on a fault, and on a scenario that fails', async (t) => {
    const session = await Session.open(t);
    const scenario = path.join(session.game, 'tests/fault.scenario');
    fs.writeFileSync(scenario, 'wait 30\npress use\nexpect player.coins == 7\n');
    const fault = await session.begin({ program: scenario, ticks: undefined });
    assert.deepEqual([fault.reason, fault.text, fault.tick], ['exception', 'this divides by zero', 30]);
    assert.match(fault.code, /^health = 10/);
    assert.equal(await session.value('health - 4'), '0');
    assert.match((await session.go('continue')).text, /expected player.coins == 7/);
    assert.equal((await session.go('reverseContinue')).text, fault.text);
    await session.setExceptionBreakpointsRequest({ filters: [] });
    assert.equal((await session.go('reverseContinue')).reason, 'start');
});

test('a data breakpoint run backwards says what last changed a value in a recording', async (t) => {
    const session = await Session.open(t);
    const { file } = record(session);
    session.edit((text) => `# Lines that were not there when it was recorded.\n\n${text}`);
    await session.begin({ program: file, game: session.game, tick: 129 });
    await session.watch('health', await session.scope('Object Hero#'));
    const change = await session.go('reverseContinue');
    assert.equal(change.reason, 'data breakpoint');
    assert.match(change.text, new RegExp(`health changed from 5 to 4, in tick \\d+. scripts/game.tac:${session.lineOf('health -= 1')} did`));
    assert.match(change.code, /^health -= 1/);
    assert.match((await session.go('reverseContinue')).code, /^health = 5/);
    assert.match((await session.go('reverseContinue')).code, /^control\(p, spawn/);
    assert.match((await session.go('reverseContinue')).text, /Nothing changed it before/);

    const lastChange = async (name, condition) => {
        await session.go('evaluate', { expression: '@129', context: 'repl' });
        await session.watch(typeof name === 'string' ? name : await name(), undefined, condition);
        return session.go('reverseContinue');
    };
    assert.match((await lastChange('x')).text, /in tick 128. No line did it, but the engine: the physics, moving bodies/);
    assert.match((await lastChange('x', 'state_time == 15')).text, /in tick 1[45]\./);
    assert.match((await lastChange('rock[2][66]')).code, /^rock\[2\]\[66\] = true/);
    assert.match((await lastChange('player.bag')).text, /from \[\] to \[Slot/);
    const ofCoin = (name) => async () => `${Object.keys(await session.values('All')).find((each) => each.startsWith('Coin'))}.${name}`;
    assert.equal((await lastChange(ofCoin('state'))).code, 'goto Dull');
    assert.match((await lastChange(ofCoin('worth'))).text, /run by Hero#/);
});

test('a recording of other scripts says so, and still tells the line', async (t) => {
    const session = await Session.open(t);
    const { file } = record(session);
    session.edit((text) => text.replace('health = 5', 'health = 6'));
    await session.begin({ program: file, game: session.game, tick: 100 });
    assert.match(session.output, /not those that this match was played with/);
    assert.equal((await session.breakAt('health -= 1'))[0].verified, false);
    assert.equal(await session.value('player.coins'), '42');
    await assert.rejects(session.value('health + 1'), /need the scripts/);
    await session.watch('health');
    const [frame] = (await session.go('reverseContinue')).frames;
    assert.deepEqual([frame.line, frame.source.name, frame.source.path], [session.lineOf('health -= 1'), 'scripts/game.tac', undefined]);
});

test('debugging changes no hash', async (t) => {
    const session = await Session.open(t);
    const { hash } = record(session);
    await session.begin({}, 'let carried', { text: 'rounds += 0', condition: 'nearest(Hero) and false' });
    await session.watch('position');
    for (const command of ['stepIn', 'next', 'stepBack', 'reverseContinue', 'continue', 'stepOut']) {
        await session.go(command);
        await session.value('nearest(Coin).x');
    }
    await session.setDataBreakpointsRequest({ breakpoints: [] });
    await session.breakAt();
    const end = await session.go('continue');
    assert.deepEqual([end.reason, end.text], ['end', `The match ends at tick 130, with hash ${hash}.`]);
    await Promise.all([session.waitForEvent('terminated'), session.continueRequest({ threadId: 1 })]);
});

test('it pauses, and shows the standard library', async (t) => {
    const session = await Session.open(t);
    await session.begin({ ticks: 1e9 }, 'walk(1');
    const { source, line } = (await session.go('stepIn')).frames[0];
    const { content } = (await session.sourceRequest({ sourceReference: source.sourceReference })).body;
    assert.match(content.split('\n').slice(line - 3, line).join('\n'), /fn walk/);
    await session.breakAt();
    await session.continueRequest({ threadId: 1 });
    await assert.rejects(session.value('x'), /not stopped/);
    assert.equal((await session.go('pause')).reason, 'pause');
    assert.equal((await session.go('stepBack')).reason, 'step');
});

test('what cannot be debugged is refused with its reason', async (t) => {
    const session = await Session.open(t);
    await assert.rejects(session.launchRequest({}), /'program' must be/);
    await assert.rejects(session.launchRequest({ program: session.game, seed: 'x' }), /'seed' must be/);
    await assert.rejects(session.launchRequest({ program: session.game, bots: 9 }), /4 seats free/);
    await assert.rejects(session.attachRequest({ game: session.game }), /no window is playing/);
    session.edit((text) => text.replace('sum += ', 'sun += '));
    await assert.rejects(session.launchRequest({ program: session.game }), /game.tac:\d+:\d+: unknown name 'sun'/);
});

test('it attaches to a window, and follows a reload', async (t) => {
    const session = await Session.open(t);
    const window = spawn(program('tactus-client'), [session.game, '--watch', '--platform', 'offscreen', '--size', '160x90', '--seconds', '60'],
        { env: session.env, stdio: 'ignore' });
    try {
        while (!await session.attachRequest({ game: session.game }).catch(() => false)) {
            assert.equal(window.exitCode, null);
            await sleep(100);
        }
        await session.breakAt({ text: 'walk(1', condition: 'state_time > 25' });
        const first = await session.go('configurationDone');
        assert.equal((await session.go('continue')).tick, first.tick + 1);
        await session.breakAt();
        await session.watch('health');
        assert.match((await session.go('reverseContinue')).code, /^health -= 1/);

        await session.setDataBreakpointsRequest({ breakpoints: [] });
        await session.breakAt({ text: 'walk(1', condition: 'rounds > 0' });
        const reloaded = session.go('continue');
        session.edit((text) => text.replace('rounds += 0', 'rounds += 1').replace('walk(1', 'rounds += 1; walk(1'));
        assert.match((await reloaded).code, /^rounds \+= 1; walk/);
    } finally {
        window.kill();
        await once(window, 'exit');
    }
});
