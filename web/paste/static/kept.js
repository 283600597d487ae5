// The text being worked on and the texts to undo to, kept in the browser so that Back and a reload lose nothing.
const KEY = "afteraction.paste";
const UNDOS_KEPT = 30;

/** @typedef {{text: string, mending: boolean}} Version */

export class Kept {
  /** @type {Version} */
  now = { text: "", mending: false };
  /** @type {Version[]} */
  earlier = [];
  // The text went off to be stored, and no page came back with it.
  sent = false;
  /** The notes as they were without a table, while theirs comes from the editor. @type {{notes: string, editor: string}} */
  tabled = null;

  // A browser may refuse storage, and the page must work all the same.
  constructor() {
    try {
      Object.assign(this, JSON.parse(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? "{}"));
    } catch {
      this.earlier = [];
    }
  }

  /** @param {Version} version */
  set(version, undoable = true) {
    if (undoable && this.now.text.trim() && version.text !== this.now.text) this.earlier = [...this.earlier.slice(-UNDOS_KEPT), this.now];
    this.now = version;
    this.sent = false;
    if (!version.text.trim()) this.tabled = null;
    this.store();
  }

  undo() {
    this.set(this.earlier.pop() ?? this.now, false);
  }

  store() {
    for (const earlier of [this.earlier, []]) {
      try {
        const stored = JSON.stringify({ now: this.now, earlier, sent: this.sent, tabled: this.tabled });
        // Each tab keeps to its own text, and a new one takes up the latest.
        for (const storage of [sessionStorage, localStorage]) storage.setItem(KEY, stored);
        return;
      } catch {
        // Too large with its history, or refused altogether.
      }
    }
  }
}
