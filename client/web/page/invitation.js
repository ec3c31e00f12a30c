// The server that the page is to join: the one that its link names, or else its export, or the server that sent it.

import { Link, nameOf, serverAt } from './link.js';
import { askForSecret, element, showCover } from './view.js';

/** A link has its words after `?`, or after `#`, which no host is sent. */
function linkedWords() {
    return new URLSearchParams(`${location.search.slice(1)}&${location.hash.slice(1)}`);
}

/**
 * The server's key that a matchmaker has put in a ticket, or no text.
 * @param {string} ticket
 */
function keyIn(ticket) {
    try {
        const claims = atob((ticket.split('.')[1] ?? '').replaceAll('-', '+').replaceAll('_', '/'));
        return String(JSON.parse(claims).server_key ?? '');
    } catch {
        return ''; // The server says what is wrong with it.
    }
}

/** What the link asks of the game's servers. Its `wish` is a room's code, "host", "quick" or empty. */
export function readWish() {
    const words = linkedWords();
    return {
        wish: words.get('code') ?? ['host', 'quick'].find((word) => words.has(word)) ?? '',
        name: words.get('name') ?? '',
        ticket: words.get('ticket') ?? '',
        password: words.get('password'),
    };
}

export class Invitation {
    /** @param {URLSearchParams} words */
    constructor(words) {
        this.link = new Link(serverAt(words.get('server') ?? '', words.get('socket') ?? undefined));
        this.address = nameOf(this.link.server);
        this.room = words.get('room') ?? '';
        this.ticket = words.get('ticket') ?? '';
        this.key = words.get('key') ?? keyIn(this.ticket);
        this.name = words.get('name') ?? '';
        /** Empty if the player must give it. */
        this.password = words.get('password');
    }

    /** Null if no server is named. */
    static read() {
        const linked = linkedWords();
        const words = new URLSearchParams(JSON.parse(element('server', HTMLScriptElement).text));
        if (linked.has('server') && linked.get('server') !== words.get('server')) {
            return new Invitation(linked);
        }
        linked.forEach((value, name) => {
            if (!['key', 'socket'].includes(name)) { // No link can put an impostor in the place of the page's own server.
                words.set(name, value);
            }
        });
        return words.has('server') ? new Invitation(words) : null;
    }

    /** Waits until the server is reached, and asks for any password. False if the player would rather play alone. */
    async accept() {
        showCover(`Joining ${this.address}...`);
        if (!await this.link.opened) {
            return new Promise((resolve) => showCover(
                `No answer from ${this.address}. The server may be down, or your network may block it.`,
                { 'Try again': () => location.reload(), 'Play alone': () => resolve(false) }));
        }
        if (this.password === '') {
            this.password = await askForSecret('This server has a password.', 'Join');
        }
        return true;
    }
}
