// What the pages' scripts may take for granted, so that they need no cast at every look-up.

type Before<Text, Mark extends string> = Text extends `${infer Head}${Mark}${string}` ? Head : Text;
type Last<Selector> = Selector extends `${string} ${infer Rest}` ? Last<Rest> : Selector;
type TagOf<Selector> = Before<Before<Before<Before<Last<Selector>, "[">, ".">, "#">, ":">;

/** The element that a selector's tag names: `form.search` finds a form. With no tag, any HTML element. */
type Selected<Selector> = TagOf<Selector> extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[TagOf<Selector>] : HTMLElement;

interface ParentNode {
  querySelector<Selector extends string>(selector: Selector): Selected<Selector> | null;
  querySelectorAll<Selector extends string>(selector: Selector): NodeListOf<Selected<Selector>>;
}

interface Element {
  closest<Selector extends string>(selector: Selector): Selected<Selector> | null;
  focus(options?: FocusOptions): void;
}

/** Clicks and keys come from elements. */
interface EventTarget {
  closest<Selector extends string>(selector: Selector): Selected<Selector> | null;
}
