import { compiler, type MarkdownToJSX, RuleType } from 'markdown-to-jsx/react';
import { Fragment, type ReactElement, type ReactNode, useMemo } from 'react';
import { KEYBOARD_SCROLL, scrollWhenFull } from './scrolling.ts';
import './markdown.css';

export interface MarkdownParts {
  /** Draws a fenced block, given the words after its opening fence. Undefined leaves it plain. */
  block?: (info: string, code: string) => ReactNode;
  /** Draws a run of plain text. */
  text?: (text: string) => ReactNode;
}

/** The parser keeps only the first word after a fence, so the rest is carried inside that word. */
const GAP = '\u2063';
const FENCE = /^([ \t>]*(?:```+|~~~+))[ \t]*([^`\n]*\S)[ \t]*$/gm;

function render(source: string, { block, text }: MarkdownParts): ReactNode {
  const renderRule: MarkdownToJSX.Options['renderRule'] = (next, node, renderChildren, state) => {
    const keyed = (content: ReactNode): ReactNode => <Fragment key={state.key}>{content}</Fragment>;
    if (node.type === RuleType.image) return keyed(node.alt);
    if (node.type === RuleType.link) return keyed(renderChildren(node.children, state));
    if (node.type === RuleType.text && text) return keyed(text(node.text));
    if (node.type !== RuleType.codeBlock) return next();
    const info = (node.lang ?? '').replaceAll(GAP, ' ');
    return keyed(block?.(info, node.text) ?? <pre {...KEYBOARD_SCROLL}>{node.text}</pre>);
  };
  const joined = source.replace(FENCE, (_, fence: string, info: string) => fence + info.replace(/\s/g, GAP));
  return compiler(joined, {
    disableParsingRawHTML: true,
    disableAutoLink: true,
    disableFrontmatter: true,
    forceBlock: true,
    wrapper: Fragment,
    slugify: () => '',
    overrides: { table: { props: { ref: scrollWhenFull } } },
    renderRule,
  });
}

/** Text from a lab file. HTML stays text, and links and images show only their words, so nothing is loaded. */
export function Markdown({ children, block, text }: MarkdownParts & { children: string }): ReactElement {
  const content = useMemo(() => render(children, { block, text }), [children, block, text]);
  return <div className="ui-markdown">{content}</div>;
}
