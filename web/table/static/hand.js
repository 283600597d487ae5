import { Memory } from "./memory.js";

// Typed lines that tell of the game and play nothing.
const TAKES_NO_CARD = /^(note|turn|end|finish|gap|seen|adopt|reinforcements|movement|shooting)(\s|$)/i;

/** The card that was played and waits for its step. It outlives a reload, and comes back if the step is cancelled. */
export class Hand {
  #memory;

  constructor(gameId) {
    this.#memory = new Memory(`card.${gameId}`, null);
  }

  get card() {
    return this.#memory.value;
  }

  set card(card) {
    this.#memory.value = card;
  }

  /** Gives up the card if this is a step for it. What is owed is not the player's own doing, so the card waits past it. */
  playWith({ line, actor }, isOwed) {
    const { card } = this;
    const isMarker = actor === "" && !line.startsWith("event");
    // A `set` may be how a card that the game does not define takes effect.
    const isBeside = Boolean(card?.says) && /^set\s/i.test(line);
    if (!card || isOwed || isMarker || isBeside || TAKES_NO_CARD.test(line) || (card.owner && actor && card.owner !== actor)) return null;
    this.card = null;
    return card;
  }

  takeBack(step) {
    if (step.card) this.card = step.card;
  }
}
