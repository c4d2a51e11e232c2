// Why a link carries nothing, as data, so that consoles and explainers need not read the sentence.

/** What keeps two fabrics from merging across an ISL. */
export type Conflict = 'domain-conflict' | 'zone-conflict';

export type OutageKind =
  | 'failed'
  | 'disabled'
  | 'unlicensed'
  | 'cable-pulled'
  | 'speed'
  | 'npiv-off'
  | 'both-npv'
  | 'no-uplink'
  | 'uplink-lost'
  | 'retraining'
  | 'removed'
  | 'no-vsan'
  | Conflict;

export interface Outage<Kind extends OutageKind = OutageKind> {
  kind: Kind;
  /** As a clause, such as “the cable is pulled”. */
  reason: string;
  /** The id of the port at fault, when it is one of the link's ends. */
  at?: string;
}
