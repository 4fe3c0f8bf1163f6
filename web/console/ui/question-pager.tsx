import { Pagination, type PaginationProps } from '@mantine/core';
import type { ReactNode } from 'react';

export function QuestionPager(props: Pick<PaginationProps, 'total' | 'value' | 'onChange'>): ReactNode {
  const named = (page: number): object => ({ 'aria-label': `Questions, page ${page}` });
  return <Pagination {...props} size="sm" hideWithOnePage withControls={false} getItemProps={named} />;
}
