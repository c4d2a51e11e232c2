import type { ReactElement } from 'react';
import { LIMITS, transaction as transactionShape } from '../../engine/lab/fields.ts';
import { WORKLOAD_DEFAULTS, type Workload } from '../../engine/lab/schema.ts';
import type { DatabaseFigures, Figures } from '../../engine/runtime/figures.ts';
import { useLabView } from '../state/document.ts';
import { sendAction } from '../state/engine.ts';
import { formatCount, formatPercent } from '../state/format.ts';
import { NumberField } from '../ui/NumberField.tsx';
import { Counter, Row, Section } from './parts.tsx';

const KIB = 1024;
const { cpuUs, reads } = transactionShape.shape;

type Transaction = NonNullable<Workload['transaction']>;

function Rates({ name }: { name: string }): ReactElement {
  const reader =
    (key: keyof DatabaseFigures, format = formatCount) =>
    ({ databases }: Figures): string | undefined =>
      databases[name] && format(databases[name][key]);
  return (
    <Section title="Database">
      <Counter term="transactionRate" read={reader('transactionsPerMinute')} />
      <Counter term="newOrderRate" read={reader('newOrdersPerMinute')} />
      <Counter term="databaseCpu" read={reader('cpuPercent', formatPercent)} />
      <Counter term="transactionsPerCore" read={reader('transactionsPerCoreMinute')} />
    </Section>
  );
}

/** A database's rates, its users and their transaction; nothing for any other workload. */
export function DatabaseSection({ name }: { name: string }): ReactElement | null {
  const { transaction, outstanding = WORKLOAD_DEFAULTS.outstanding } = useLabView().lab.workloads[name] ?? {};
  if (!transaction) return null;
  const change = (changes: Partial<Transaction>): Promise<boolean> =>
    sendAction({ do: 'set-workload', workload: name, transaction: { ...transaction, ...changes } });
  return (
    <>
      <Rates name={name} />
      <Section title="Users and their transaction">
        <Row term="databaseUsers">
          <NumberField
            label="Users"
            unit="users"
            whole
            min={1}
            max={LIMITS.outstandingPerWorkload}
            value={outstanding}
            onCommit={(users) => sendAction({ do: 'set-workload', workload: name, outstanding: users })}
          />
        </Row>
        <Row term="transactionCpu">
          <NumberField
            label="CPU per transaction"
            unit="µs"
            max={cpuUs.maxValue ?? undefined}
            value={transaction.cpuUs}
            onCommit={(value) => change({ cpuUs: value })}
          />
        </Row>
        <Row term="transactionReads">
          <NumberField
            label="Reads per transaction"
            unit="I/Os"
            whole
            max={reads.maxValue ?? undefined}
            value={transaction.reads}
            onCommit={(value) => change({ reads: value })}
          />
        </Row>
        <Row term="redoSize">
          <NumberField
            label="Redo size"
            unit="KiB"
            min={0.001}
            max={LIMITS.blockBytes / KIB}
            value={Number((transaction.redoBytes / KIB).toFixed(3))}
            onCommit={(kib) => change({ redoBytes: Math.round(kib * KIB) })}
          />
        </Row>
      </Section>
    </>
  );
}
