import {
  type Icon,
  IconChartAreaLine,
  IconFileExport,
  IconFileImport,
  IconHistory,
  IconMessages,
  IconPencil,
  IconQrcode,
  IconSettings,
  IconTable,
  IconUserShield,
  IconUsers,
} from '@tabler/icons-react';
import { type ComponentType, lazy } from 'react';
import type { Permission } from '../../../shared/domain/access.ts';

export interface Section {
  path: string;
  label: string;
  icon: Icon;
  needs: Permission;
  page: ComponentType;
}

/** Each page's script is fetched when it is first opened. */
function page<Name extends string>(load: () => Promise<Record<Name, ComponentType>>, name: Name): ComponentType {
  return lazy<ComponentType>(async () => ({ default: (await load())[name] }));
}

export const ParticipantPage = page(() => import('../people/participant-page.tsx'), 'ParticipantPage');

export const sectionGroups: Record<string, Section[]> = {
  Run: [
    {
      path: '/dashboard',
      label: 'Dashboard',
      icon: IconChartAreaLine,
      needs: 'counts.read',
      page: page(() => import('../dashboard/dashboard-page.tsx'), 'DashboardPage'),
    },
    {
      path: '/design',
      label: 'Design',
      icon: IconPencil,
      needs: 'draft.read',
      page: page(() => import('../editor/design-page.tsx'), 'DesignPage'),
    },
    {
      path: '/invitations',
      label: 'Invitations',
      icon: IconQrcode,
      needs: 'invitations.manage',
      page: page(() => import('../people/invitations-page.tsx'), 'InvitationsPage'),
    },
    {
      path: '/participants',
      label: 'Participants',
      icon: IconUsers,
      needs: 'counts.read',
      page: page(() => import('../people/participants-page.tsx'), 'ParticipantsPage'),
    },
    {
      path: '/messages',
      label: 'Messages',
      icon: IconMessages,
      needs: 'messages.read',
      page: page(() => import('../messages/messages-page.tsx'), 'MessagesPage'),
    },
  ],
  Data: [
    {
      path: '/events',
      label: 'Events',
      icon: IconTable,
      needs: 'events.read',
      page: page(() => import('../data/events-page.tsx'), 'EventsPage'),
    },
    {
      path: '/reports',
      label: 'Reports',
      icon: IconFileExport,
      needs: 'events.read',
      page: page(() => import('../data/reports-page.tsx'), 'ReportsPage'),
    },
    {
      path: '/import',
      label: 'Import',
      icon: IconFileImport,
      needs: 'events.import',
      page: page(() => import('../data/import-page.tsx'), 'ImportPage'),
    },
  ],
  Manage: [
    {
      path: '/team',
      label: 'Team',
      icon: IconUserShield,
      needs: 'members.read',
      page: page(() => import('./team-page.tsx'), 'TeamPage'),
    },
    {
      path: '/audit',
      label: 'Audit log',
      icon: IconHistory,
      needs: 'audit.read',
      page: page(() => import('./audit-page.tsx'), 'AuditPage'),
    },
    {
      path: '/settings',
      label: 'Settings',
      icon: IconSettings,
      needs: 'experiment.manage',
      page: page(() => import('./settings-page.tsx'), 'SettingsPage'),
    },
  ],
};
