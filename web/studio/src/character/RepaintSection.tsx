import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { studio, useStudio } from '#model';
import { IconButton } from '#ui';
import { Section } from '../inspector/parts.tsx';

/** What the last repaint changed, until it is dismissed. */
export function RepaintSection(): ReactNode {
  const report = useStudio((state) => state.report);
  if (!report) return null;
  return (
    <Section
      title="The art was updated"
      extra={<IconButton icon={X} label="Dismiss the report" onPress={studio.dismissReport} />}
    >
      <ul className="report">
        {report.map((line, index) => (
          <li key={index}>{line}</li>
        ))}
      </ul>
      <p className="muted">Your bones, weights and clips are kept.</p>
    </Section>
  );
}
