// Passes the keyboard, the mouse and fingers to the engine, which reads gamepads itself.

import { element } from './view.js';

/** @typedef {import('./engine.js').Engine} Engine */

/** @type {Record<string, string>} */
const irregularKeys = {
    Backquote: 'grave', BracketLeft: 'left_bracket', BracketRight: 'right_bracket', Equal: 'equals',
    Quote: 'apostrophe', NumpadAdd: 'keypad_plus', NumpadSubtract: 'keypad_minus', NumpadDecimal: 'keypad_period',
    ControlLeft: 'left_ctrl', ControlRight: 'right_ctrl', ShiftLeft: 'left_shift', ShiftRight: 'right_shift',
    AltLeft: 'left_alt', AltRight: 'right_alt', MetaLeft: 'left_super', MetaRight: 'right_super',
};
const mouseButtons = ['mouse_left', 'mouse_middle', 'mouse_right', 'mouse_back', 'mouse_forward'];
/** In the order of render::TouchPhase. */
const touchPhases = /** @type {const} */ (['pointerdown', 'pointermove', 'pointerup', 'pointercancel']);
/** By WheelEvent.deltaMode: pixels, lines and pages. */
const wheelPerNotch = [100, 3, 1];

/**
 * The name that render/input/keys.h gives a place on the keyboard.
 * @param {string} code
 */
export function keyName(code) {
    return irregularKeys[code] ??
        code.replace(/^(Key|Digit|Arrow)/, '').replace(/^Numpad/, 'keypad_').replace(/([a-z])([A-Z])/g, '$1_$2')
            .toLowerCase();
}

/**
 * Reloading, zooming, the address bar and so on stay the browser's. Ctrl with any other key may be part of the game.
 * @param {KeyboardEvent} event
 */
function isBrowserShortcut(event) {
    return event.metaKey || /^F(5|11|12)$/.test(event.key) || (event.ctrlKey && /^[rlIJ+=0-]$/.test(event.key));
}

/**
 * @param {Engine} engine
 * @param {string} name
 * @param {boolean} isDown
 * @param {Partial<Pick<KeyboardEvent, 'repeat' | 'shiftKey' | 'ctrlKey' | 'altKey'>>} [event]
 */
function sendKey(engine, name, isDown, { repeat = false, shiftKey = false, ctrlKey = false, altKey = false } = {}) {
    engine.call('page_key', name, isDown, repeat, shiftKey, ctrlKey, altKey);
}

/** A text field is edited in a real one, so that phones' keyboards, input methods and pasting work. */
export class TextDialog {
    #dialog = element('text-dialog', HTMLDialogElement);
    #input = element('text-input', HTMLInputElement);
    #textBefore = '';

    /** @param {Engine} engine */
    constructor(engine) {
        /** @param {string} name */
        const press = (name) => [true, false].forEach((isDown) => sendKey(engine, name, isDown));
        /** @param {Event} event */
        const cancel = (event) => {
            event.preventDefault();
            this.close();
            press('escape');
        };
        this.#dialog.oncancel = cancel;
        element('text-cancel', HTMLButtonElement).onclick = cancel;
        // The key that opened it may still be down.
        this.#input.onkeydown = (event) => !(event.repeat && event.key === 'Enter');
        element('text-form', HTMLFormElement).onsubmit = (event) => {
            event.preventDefault();
            this.close();
            press('end');
            [...this.#textBefore].forEach(() => press('backspace'));
            engine.call('page_text', this.#input.value);
            press('enter');
        };
    }

    /**
     * Does nothing if it is open.
     * @param {string} title
     * @param {string} text
     * @param {number} maxCharacters
     * @param {boolean} isSecret
     */
    open(title, text, maxCharacters, isSecret) {
        if (!this.#dialog.open) {
            this.#textBefore = text;
            element('text-title', HTMLElement).textContent = title;
            Object.assign(this.#input, { type: isSecret ? 'password' : 'text', maxLength: maxCharacters, value: text });
            this.#dialog.showModal();
            this.#input.focus();
            this.#input.select();
        }
    }

    close() {
        this.#dialog.close();
    }
}

/**
 * @param {Engine} engine
 * @param {HTMLCanvasElement} canvas
 */
export function listenToInput(engine, canvas) {
    /** @param {MouseEvent} event */
    const placeOf = (event) => {
        const box = canvas.getBoundingClientRect();
        return [event.clientX - box.left, event.clientY - box.top];
    };

    /**
     * @param {string} mark
     * @param {string} code
     */
    const learnKey = (mark, code) => engine.call('page_key_mark', keyName(code), mark.codePointAt(0) ?? 0);
    // Only some browsers tell the layout, and not in a frame. Elsewhere each key is learnt when it is pressed.
    const { keyboard } = /** @type {{ keyboard?: { getLayoutMap(): Promise<Map<string, string>> } }} */ (navigator);
    keyboard?.getLayoutMap().then((layout) => layout.forEach(learnKey), () => {});

    addEventListener('keydown', (event) => {
        if ([...event.key].length === 1 && !event.shiftKey && !event.altKey && !event.getModifierState('AltGraph')) {
            learnKey(event.key, event.code);
        }
        if ((event.target === canvas || event.target === document.body) && !isBrowserShortcut(event)) {
            event.preventDefault();
            sendKey(engine, keyName(event.code), true, event);
            if ([...event.key].length === 1 && !event.ctrlKey) {
                engine.call('page_text', event.key);
            }
        }
    });
    addEventListener('keyup', (event) => sendKey(engine, keyName(event.code), false, event));

    // Pointer events would not tell of a second mouse button.
    /** @param {MouseEvent} event */
    const sendMouse = (event) => {
        engine.call('page_mouse', ...placeOf(event));
        if (event.type !== 'mousemove') {
            sendKey(engine, mouseButtons[event.button] ?? '', event.type === 'mousedown', event);
            if (event.button > 0) {
                event.preventDefault(); // Or the browser would scroll, or go back.
            }
        }
    };
    canvas.addEventListener('mousedown', sendMouse);
    addEventListener('mousemove', sendMouse);
    addEventListener('mouseup', sendMouse);
    canvas.addEventListener('contextmenu', (event) => event.preventDefault());
    canvas.addEventListener('wheel', (event) => {
        event.preventDefault();
        const notch = wheelPerNotch[event.deltaMode] ?? 1;
        engine.call('page_wheel', event.deltaX / notch, event.deltaY / notch);
    }, { passive: false });

    touchPhases.forEach((type, phase) => canvas.addEventListener(type, (event) => {
        if (event.pointerType !== 'touch') {
            return;
        }
        event.preventDefault();
        engine.call('page_touch', phase, event.pointerId, ...placeOf(event));
        if (type === 'pointerdown') {
            canvas.focus();
        } else if (type === 'pointerup') {
            engine.call('game_take_events'); // A phone shows its keyboard, or goes full screen, only within a gesture.
        }
    }));
    // No click, zoom or magnifier follows from a finger.
    canvas.addEventListener('touchstart', (event) => event.preventDefault(), { passive: false });
}
