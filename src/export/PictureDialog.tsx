import { type ReactElement, useMemo, useState } from 'react';
import { paletteOf, type Theme } from '../../engine/export/palette.ts';
import { type Chart, chartsOf } from '../../engine/export/pictures/charts.ts';
import { svgFile } from '../../engine/export/pictures/picture.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Select } from '../ui/Select.tsx';
import { pngOf, saveExport, svgUrl } from './save.ts';
import { closeExport, type ExportRequest } from './state.ts';

const THEME_OPTIONS = [
  { value: 'light', label: 'Light' },
  { value: 'dark', label: 'Dark' },
] as const;

export function PictureDialog({ exhibit, choice }: ExportRequest): ReactElement {
  const charts = useMemo(() => chartsOf(exhibit), [exhibit]);
  const [wanted, setWanted] = useState(choice);
  const [theme, setTheme] = useState<Theme>('light');
  const chart = (charts.find(({ name }) => name === wanted) ?? charts[1] ?? charts[0]) as Chart;
  const picture = useMemo(() => chart.draw(theme), [chart, theme]);
  const svg = useMemo(() => svgFile(picture, paletteOf(theme)), [picture, theme]);
  return (
    <Dialog
      title="Export a picture"
      description="Charts cover the whole run. An SVG stays sharp and editable in slides; a PNG is drawn at twice the size."
      widthPx={820}
      onClose={closeExport}
      footer={
        <>
          <Button onClick={() => saveExport(`-${chart.name}.png`, 'PNG picture', () => pngOf(svg, picture))}>
            Save PNG
          </Button>
          <Button
            variant="primary"
            onClick={() => saveExport(`-${chart.name}.svg`, 'SVG picture', () => svg)}
          >
            Save SVG
          </Button>
        </>
      }
    >
      <div className="export-choices">
        <Select
          label="Picture"
          value={chart.name}
          options={charts.map(({ name, title }) => ({ value: name, label: title }))}
          onChange={setWanted}
        />
        <Select label="Colours" value={theme} options={THEME_OPTIONS} onChange={setTheme} />
      </div>
      <img
        className="export-picture"
        src={svgUrl(svg)}
        alt={picture.title}
        style={{ background: paletteOf(theme).surface }}
      />
    </Dialog>
  );
}
