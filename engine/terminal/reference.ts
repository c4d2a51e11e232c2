// The reference page and the app's searchable copy of it, both from the tables that run the commands.
import { BUILT_IN, shownSyntax } from '../console/built-in.ts';
import type { Command, Dialect } from '../console/dialect.ts';
import { allDialects } from '../console/dialects.ts';
import { FILTERS } from '../console/parsing/filters.ts';

export interface Topic {
  heading: string;
  /** `modes` is empty for a command of the top prompt. */
  commands: { syntax: string; help: string; modes: string[] }[];
}

export interface DialectReference {
  about: string;
  topics: Topic[];
}

function topicOf(heading: string, commands: readonly Command[]): Topic {
  return {
    heading,
    commands: commands.map((command) => {
      const { help, modes = [''] } = command;
      return {
        syntax: shownSyntax(command),
        help,
        modes: modes === '*' || modes.includes('') ? [] : [...modes],
      };
    }),
  };
}

function ownTopics(dialect: Dialect): Topic[] {
  return Object.entries(dialect.commands)
    .map(([heading, commands]) => topicOf(heading, commands))
    .filter(({ commands }) => commands.length > 0);
}

function sharedTopics(): Topic[] {
  const filters = Object.entries(FILTERS).map(([word, { help }]) => ({
    syntax: `| ${word}`,
    help,
    modes: [],
  }));
  return [topicOf('Built in', BUILT_IN), { heading: 'Filters', commands: filters }];
}

export function referenceOf(dialect: Dialect): DialectReference {
  return { about: dialect.about, topics: [...ownTopics(dialect), ...sharedTopics()] };
}

/** Outside code spans, Markdown would read a slot's name as a tag. */
const prose = (text: string): string =>
  text.replace(/`[^`]*`|[<*]/g, (part) => (part.length > 1 ? part : `\\${part}`));

function table({ heading, commands }: Topic): string {
  const hasModes = commands.some(({ modes }) => modes.length > 0);
  const rows = commands.map(({ syntax, help, modes }) => [`\`${syntax}\``, prose(help), modes.join(', ')]);
  const lines = [['Command', 'Does', 'Mode'], ['---', '---', '---'], ...rows].map(
    (cells) =>
      `| ${cells
        .slice(0, hasModes ? 3 : 2)
        .map((cell) => cell.replaceAll('|', '\\|'))
        .join(' | ')} |`,
  );
  return `### ${heading}\n\n${lines.join('\n')}`;
}

function linkTo(title: string): string {
  const anchor = title.toLowerCase().replace(/[^\w -]/g, '');
  return `- [${title}](#${anchor.replaceAll(' ', '-')})`;
}

export function referencePage(): string {
  const shared = 'Every console';
  return `${[
    '# Console reference',
    '<!-- Written by `npm run docs` from the command tables in engine/console. Edit those, not this page. -->',
    'Every command that the [consoles](app.md#consoles) simulate. In a syntax, `<name>` is a value, `<name...>` one or more,\n`[part]` is optional and `{this|that}` a choice. Options may come in any order. A model has only the commands that\nsuit its hardware.',
    [...allDialects().map(({ title }) => title), shared].map(linkTo).join('\n'),
    ...allDialects().flatMap((dialect) => [
      `## ${dialect.title}`,
      prose(dialect.about),
      ...ownTopics(dialect).map(table),
    ]),
    `## ${shared}`,
    ...sharedTopics().map(table),
  ].join('\n\n')}\n`;
}
