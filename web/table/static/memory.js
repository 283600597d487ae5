/** A value that outlives a reload, and that all tabs share. Where storage is denied, it lasts as long as the page. */
export class Memory {
  #key;
  #text;
  #stored = true;

  constructor(key, initial) {
    this.#key = `afteraction.${key}`;
    this.#text = JSON.stringify(initial);
  }

  get value() {
    try {
      return JSON.parse((this.#stored && localStorage.getItem(this.#key)) || this.#text);
    } catch {
      return JSON.parse(this.#text);
    }
  }

  set value(value) {
    this.#text = JSON.stringify(value);
    try {
      localStorage.setItem(this.#key, this.#text);
    } catch {
      this.#stored = false;
    }
  }

  onChangeElsewhere(listener) {
    addEventListener("storage", ({ key }) => key === this.#key && listener());
  }
}
