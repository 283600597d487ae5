// The form's fields and the texts to undo to, kept in the browser so that a reload loses nothing.
const UNDOS_KEPT = 100;
// These belong to one showing of the page.
const NOT_KEPT = ["csrf_token", "request", "saw"];

export class Draft {
  constructor(form) {
    this.form = form;
    this.key = `afteraction.draft.${form.elements.origin.value}`;
    this.stored = this.read();
    this.history = this.stored?.history ?? [];
    this.starting = this.stored?.starting ?? "";
  }

  // One id for every try at starting the game, even after a reload, so that a lost answer makes no second game.
  startRequest() {
    this.starting ||= this.form.elements.request.value;
    this.store();
    return this.starting;
  }

  // The options that are not answered are left out.
  get fields() {
    const entries = [...new FormData(this.form)];
    return Object.fromEntries(entries.filter(([name, value]) => !NOT_KEPT.includes(name) && (value || !name.startsWith("option:"))));
  }

  get text() {
    return this.form.elements.text.value;
  }

  set text(text) {
    if (text !== this.text) this.remember(this.text);
    this.form.elements.text.value = text;
  }

  remember(text) {
    this.history = [...this.history.slice(-UNDOS_KEPT), text];
  }

  undo() {
    if (this.history.length) this.form.elements.text.value = this.history.pop();
  }

  // A browser may refuse storage, and the page must work all the same.
  read() {
    try {
      return JSON.parse(localStorage.getItem(this.key));
    } catch {
      return null;
    }
  }

  store() {
    try {
      localStorage.setItem(this.key, JSON.stringify({ fields: this.fields, history: this.history, starting: this.starting }));
    } catch {
      this.history = this.history.slice(-1);
    }
  }

  forget() {
    if (this.read()) localStorage.removeItem(this.key);
  }
}
