import type { ComponentProps, ReactElement } from 'react';

/** A part of an SVG drawing that says something, and so has a name, but is not a control. */
export function Mark({ label, ...rest }: ComponentProps<'g'> & { label: string }): ReactElement {
  // biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: an SVG group is not interactive
  return <g role="img" aria-label={label} {...rest} />;
}
