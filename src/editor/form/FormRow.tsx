import type { ReactElement, ReactNode } from 'react';

export function FormRow({
  label,
  children,
  after,
}: {
  label: ReactNode;
  children: ReactNode;
  after?: ReactNode;
}): ReactElement {
  return (
    <div className="form-row">
      <span className="form-label">{label}</span>
      <div className="form-value">{children}</div>
      <span className="form-after">{after}</span>
    </div>
  );
}
