import { create } from 'zustand';
import type { Problem } from '../../engine/lab/problems.ts';

export interface Question {
  title: string;
  text: string;
  /** The last is the main one. */
  choices: { id: string; label: string }[];
  answer: (id: string | null) => void;
}

interface Prompts {
  question: Question | null;
  /** A file that could not be opened. */
  refusal: { fileName: string; problems: Problem[] } | null;
}

export const usePrompts = create<Prompts>(() => ({ question: null, refusal: null }));

/** The id of the user's choice, or null if they cancel. */
export function ask<Id extends string>(
  title: string,
  text: string,
  labels: Record<Id, string>,
): Promise<Id | null> {
  usePrompts.getState().question?.answer(null);
  return new Promise((resolve) => {
    const choices = Object.entries<string>(labels).map(([id, label]) => ({ id, label }));
    const answer = (id: string | null): void => {
      usePrompts.setState({ question: null });
      resolve(id as Id | null);
    };
    usePrompts.setState({ question: { title, text, choices, answer } });
  });
}
