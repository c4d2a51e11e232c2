// Conservation checks that count from the pools, apart from the counters that they check.
import { Lane } from './fc/credits';
import { allFrames, Frame } from './fc/frame';
import { allLanes } from './fc/link';
import { allIos, Io } from './host/io';
import { Workload } from './host/workload';

/** How many lanes' credits are not all free, held by a frame, returning or known lost; or, on Ethernet, whose buffers are miscounted. */
export function unbalancedLanes(): i32 {
  let unbalanced = 0;
  for (let laneAt = 0; laneAt < allLanes.length; laneAt++) {
    const lane = allLanes.at<Lane>(laneAt);
    let held = 0;
    let bufferedBytes = 0;
    for (let frameAt = 0; frameAt < allFrames.length; frameAt++) {
      const frame = allFrames.at<Frame>(frameAt);
      if (frame.lane !== lane || frame.epoch !== lane.port.epoch) continue;
      held++;
      if (frame.buffered) bufferedBytes += frame.wireBytes;
    }
    const credits = lane.free + held + lane.returning + lane.lost;
    if (lane.port.ethernet ? bufferedBytes !== lane.bufferedBytes : credits !== lane.granted) unbalanced++;
  }
  return unbalanced;
}

/** The I/Os that exist for a workload; with null, those of migrations. */
export function liveIos(workload: Workload | null): i32 {
  let live = 0;
  for (let index = 0; index < allIos.length; index++) {
    const io = allIos.at<Io>(index);
    if (io.live && io.workload === workload) live++;
  }
  return live;
}
