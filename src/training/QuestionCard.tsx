import { Check, X } from 'lucide-react';
import { type FormEvent, type ReactElement, useId, useState } from 'react';
import type { StepResult } from '../../engine/training/progress.ts';
import type { Question } from '../../engine/training/schema.ts';
import { sendAction } from '../state/engine.ts';
import { Button } from '../ui/Button.tsx';
import { TextField } from '../ui/TextField.tsx';
import { bringIntoSight } from './into-sight.ts';
import { Prose } from './Prose.tsx';
import './question.css';

interface QuestionProps {
  question: Question;
  answer: StepResult['answer'];
  /** Whether the right answer may be shown. */
  revealed: boolean;
}

function Choices({
  question,
  answer,
  revealed,
  chosen,
  onChoose,
}: QuestionProps & { chosen: string; onChoose: (value: string) => void }): ReactElement {
  const name = useId();
  return (
    <div className="lesson-choices" role="radiogroup" aria-label="Choices">
      {question.choices?.map((choice, index) => {
        const value = String(index + 1);
        const checked = Number(chosen) === index + 1;
        const verdict = !revealed ? undefined : question.answer === index + 1 ? 'right' : checked && 'wrong';
        return (
          <label key={value} data-verdict={verdict}>
            <input
              type="radio"
              name={name}
              checked={checked}
              disabled={answer !== undefined}
              onChange={() => onChoose(value)}
            />
            <Prose>{choice}</Prose>
            {verdict === 'right' && <Check size={15} aria-label="The right answer" />}
            {verdict === 'wrong' && <X size={15} aria-label="A wrong answer" />}
          </label>
        );
      })}
    </div>
  );
}

function Verdict({
  question: { equals, figure, explain },
  answer,
  fresh,
}: QuestionProps & { fresh: boolean }): ReactElement {
  const right = answer?.right === true;
  return (
    <div ref={fresh ? bringIntoSight : undefined} className="lesson-verdict" role="status" data-right={right}>
      <strong>{right ? 'Right.' : answer ? 'Not quite.' : 'Not answered.'}</strong>
      {!right && equals !== undefined && <Prose>{`The answer is \`${equals}\`.`}</Prose>}
      {!right && figure !== undefined && <Prose>{`The lab now shows {${figure}}.`}</Prose>}
      {explain && <Prose>{explain}</Prose>}
    </div>
  );
}

export function QuestionCard(props: QuestionProps): ReactElement {
  const { question, answer, revealed } = props;
  const [draft, setDraft] = useState('');
  const given = answer?.given ?? draft;
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    void sendAction({ do: 'answer', answer: draft.trim() });
  };
  return (
    <form className="lesson-card" aria-label="Question" onSubmit={submit}>
      <h4 className="eyebrow">Question</h4>
      <Prose>{question.ask}</Prose>
      {question.choices ? (
        <Choices {...props} chosen={given} onChoose={setDraft} />
      ) : (
        <TextField
          label="Your answer"
          placeholder={question.figure === undefined ? 'Your answer' : 'A number'}
          maxLength={400}
          value={given}
          readOnly={answer !== undefined}
          onChange={setDraft}
        />
      )}
      {revealed ? (
        <Verdict {...props} fresh={draft !== ''} />
      ) : answer ? (
        <p className="faint">Your answer is in. You will see later whether it was right.</p>
      ) : (
        <div className="lesson-row">
          <span className="faint spacer">Only your first answer counts.</span>
          <Button type="submit" size="sm" variant="primary" disabled={draft.trim() === ''}>
            Answer
          </Button>
        </div>
      )}
    </form>
  );
}
