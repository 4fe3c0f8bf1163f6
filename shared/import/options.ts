export const dateOrders = ['dmy', 'mdy', 'ymd'] as const;
export type DateOrder = (typeof dateOrders)[number];

export const decimalMarks = ['point', 'comma'] as const;
export type DecimalMark = (typeof decimalMarks)[number];

export interface TextOptions {
  /** A label that `TextDecoder` knows. UTF-8 by default. */
  encoding?: string;
}

/** How to read a data file. Each option is also a flag of `daybook import`. */
export interface ImportOptions extends TextOptions {
  participantColumn: string;
  scheduledColumn?: string;
  answeredColumn?: string;
  /** For times that have no zone, in rows whose other time has none either. */
  timeZone?: string;
  dateOrder?: DateOrder;
  decimalMark?: DecimalMark;
  /** Such as `IST=+05:30`. */
  zoneNames?: string[];
}
