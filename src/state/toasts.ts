import { create } from 'zustand';
import type { Tone } from '../theme/palette.ts';

export interface Toast {
  id: number;
  text: string;
  tone: Tone;
}

const MOST_TOASTS = 3;
let nextId = 0;

export const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));

export function toast(text: string, tone: Tone = 'neutral'): void {
  useToasts.setState(({ toasts }) => ({
    toasts: [...toasts.filter((old) => old.text !== text), { id: nextId++, text, tone }].slice(-MOST_TOASTS),
  }));
}

export function toastError(error: unknown): void {
  toast(error instanceof Error ? error.message : String(error), 'error');
}

export function dismissToast(id: number): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((old) => old.id !== id) }));
}
