/** Resolves to whether it worked. A club's own server is plain http, where `navigator.clipboard` is missing. */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const focused = document.activeElement;
    const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
    box.className = "visually-hidden";
    (focused === document.body ? focused : focused.parentElement).append(box);
    box.select();
    const copied = document.execCommand("copy");
    box.remove();
    focused.focus({ preventScroll: true });
    return copied;
  }
}
