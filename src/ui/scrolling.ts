/** For a box that scrolls and may hold no control: without it, the keyboard could not scroll it. */
export const KEYBOARD_SCROLL = { tabIndex: 0 } as const;

/** A ref for a box that seldom scrolls, and should be a stop for Tab only while it does. */
export function scrollWhenFull(box: HTMLElement | null): (() => void) | undefined {
  if (!box) return undefined;
  const observer = new ResizeObserver(() => {
    if (box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1) box.tabIndex = 0;
    else box.removeAttribute('tabindex');
  });
  observer.observe(box);
  return () => observer.disconnect();
}
