// What the page shows around the game: the cover, notices and downloads. All text is set as text, never as markup.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
    const found = document.getElementById(id);
    if (!(found instanceof type)) {
        throw new Error(`the page has no #${id}`);
    }
    return found;
}

const cover = element('cover', HTMLElement);
const progress = element('progress', HTMLProgressElement);

/**
 * @param {string} label
 * @param {() => void} action
 */
function button(label, action) {
    return Object.assign(document.createElement('button'), { textContent: label, onclick: action });
}

/** @param {number} share From 0 to 1. */
export function showProgress(share) {
    progress.value = share;
}

/**
 * Hides the game behind a message.
 * @param {string} text
 * @param {Record<string, () => void>} [choices] Buttons, by their labels.
 */
export function showCover(text, choices = {}) {
    cover.hidden = false;
    progress.hidden = true;
    element('message', HTMLElement).textContent = text;
    element('choices', HTMLElement).replaceChildren(...Object.entries(choices).map((choice) => button(...choice)));
}

/**
 * Asks on the cover.
 * @param {string} text
 * @param {string} label Of the button.
 * @returns {Promise<string>}
 */
export function askForSecret(text, label) {
    showCover(text);
    const input = Object.assign(document.createElement('input'), { type: 'password', required: true, ariaLabel: text });
    const form = document.createElement('form');
    form.append(input, button(label, () => {}));
    element('choices', HTMLElement).append(form);
    input.focus();
    return new Promise((resolve) => form.onsubmit = (event) => {
        event.preventDefault();
        resolve(input.value);
    });
}

export function hideCover() {
    cover.hidden = true;
}

/** A line over the game, which the player can dismiss. */
export class Notice {
    #row = document.createElement('div');
    #text = '';

    /** @param {string} text Empty takes it away. One that was dismissed does not come back until it changes. */
    show(text) {
        if (text === this.#text) {
            return;
        }
        this.#text = text;
        this.#row.remove();
        if (text !== '') {
            const words = Object.assign(document.createElement('span'), { textContent: text });
            this.#row.replaceChildren(words, button('OK', () => this.#row.remove()));
            element('notices', HTMLElement).append(this.#row);
        }
    }
}

/**
 * @param {string} name
 * @param {BlobPart} contents
 */
export function offerDownload(name, contents) {
    const href = URL.createObjectURL(new Blob([contents], { type: 'application/octet-stream' }));
    Object.assign(document.createElement('a'), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {unknown} error */
export function reasonOf(error) {
    return error instanceof Error ? error.message || error.name : String(error);
}
