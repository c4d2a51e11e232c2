/** For a box that scrolls and may hold no control: without it, the keyboard could not scroll it. */
export const KEYBOARD_SCROLL = { tabIndex: 0 } as const;
