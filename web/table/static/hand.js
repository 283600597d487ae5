import { Memory } from "./memory.js";

/** The card that was played and waits for its step. It outlives a reload, and comes back if the step is cancelled. */
export class Hand {
  #memory;
  #cardless;

  /** `cardless` holds the first words of the lines that tell of the game and play nothing. */
  constructor(gameId, cardless) {
    this.#cardless = cardless;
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
    const isCardless = this.#cardless.includes(line.toLowerCase().split(/\s/)[0]);
    // A `set` may be how a card that the game does not define takes effect.
    const isBeside = Boolean(card?.says) && /^set\s/i.test(line);
    if (!card || isOwed || isCardless || isBeside || (card.owner && actor && card.owner !== actor)) return null;
    this.card = null;
    return card;
  }

  takeBack(step) {
    if (step.card) this.card = step.card;
  }
}
