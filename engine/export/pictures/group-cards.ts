import { type Condition, deviceStates, mosaicPaths, stateOfAll } from '../../drawing/device-states.ts';
import { formatMbPerSec } from '../../drawing/format.ts';
import { mosaicOf } from '../../drawing/group-cards.ts';
import { spanOf, titleOf } from '../../drawing/groups.ts';
import type { PlacedCard } from '../../drawing/layout.ts';
import type { Exhibit } from '../exhibit.ts';
import { type Content, markup } from '../markup.ts';
import type { Palette, Token } from '../palette.ts';
import { box, label } from './picture.ts';

const TONES: Record<Condition, Token> = {
  quiet: 'border-strong',
  busy: 'accent',
  congested: 'warning',
  idle: 'warning',
  degraded: 'error',
  failed: 'error',
};

/** A large lab's groups: the frame of each open one, and the mosaic of each closed one. */
export function groupCards({ view, history }: Exhibit, cards: PlacedCard[], colors: Palette): Content {
  const sample = history.at(-1);
  const states = deviceStates(view, sample);
  return cards.map((card) => {
    const { group, seats, x, y, width } = card;
    if (!group) return false;
    const { condition, trouble, mbPerSec } = stateOfAll(states, group.members);
    const tone = trouble && colors[TONES[condition]];
    const text = { size: 10, room: width - 16 };
    // A very large lab's history has no figures for ports.
    const rate = mbPerSec > 0 && formatMbPerSec(mbPerSec);
    const rateY = y + (card.kind === 'switch' && !seats ? 47 : 16);
    const cells = seats ? [] : mosaicPaths(states, mosaicOf(group, card));
    return [
      box(card, 8, colors[seats ? 'surface' : 'surface-raised'], tone || colors['border-strong']),
      label(x + 8, y + 16, titleOf(group), colors.text, { ...text, size: 11, bold: true }),
      rate && label(x + width - 8, rateY, rate, colors['text-muted'], { ...text, anchor: 'end' }),
      label(x + 8, y + (seats ? 29 : 33), trouble ?? spanOf(group), tone || colors['text-faint'], text),
      cells.map(
        ([each, d]) =>
          markup`<path transform="translate(${x} ${y})" d="${d}" fill="${colors[TONES[each]]}"/>\n`,
      ),
    ];
  });
}
