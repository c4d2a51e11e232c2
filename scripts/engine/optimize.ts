// The release build's optimizer. V8 does not inline WASM calls, so this does, and generously.
import type binaryen from 'assemblyscript/binaryen';

const LARGEST_COPIED_EXPRESSIONS = 600;

/** V8 cannot tell that these seldom run. Inlined, they would crowd the registers of the code round them. */
const COLD = `
  claim allocate reallocate release notify List#grow Histogram#widen growAppointments growFrames growIos
  addToHeap refillWheel resizeWheel tapFrame tapCredit tapPause riskCorruption discard turnAway retire dropUnsent
  Lane#collect Lane#insertReturn returnHinderedCredit wakeLater wakeAgain Egress#addVoq Egress#armHold drainNext
  fail giveUp retryOrGiveUp onAborted armTimeout pace feed`;

/** Whole branches of the model that a native Fibre Channel frame on an idle link never takes. */
const ASIDE = `
  queueAtEgress pumpSwitchPort pumpEthernetPort releaseBuffer passesChecks sampleQueue onSegment onCongestionNotice
  writeMessage onCopyDone onMirrorDone admitUsers onTransactionStep send`;

function keepOutOfLine(compiler: typeof binaryen, module: binaryen.Module): void {
  const present = Array.from(
    { length: module.getNumFunctions() },
    (_, index) => compiler.getFunctionInfo(module.getFunctionByIndex(index)).name,
  );
  for (const name of `${COLD} ${ASIDE}`.trim().split(/\s+/)) {
    if (!present.some((each) => each.endsWith(`/${name}`)))
      throw new Error(`The engine has no function ${name}.`);
    compiler.setPassArgument('no-inline', `*/${name}`);
    module.runPasses(['no-inline']);
  }
}

/** Takes an unoptimized module with its function names, and keeps the names for profilers. */
export async function optimized(wasm: Uint8Array): Promise<Uint8Array> {
  const { default: compiler } = await import('assemblyscript/binaryen');
  const { BulkMemory, BulkMemoryOpt, MutableGlobals, NontrappingFPToInt, SignExt } = compiler.Features;
  const module = compiler.readBinary(wasm);
  module.setFeatures(BulkMemory | BulkMemoryOpt | MutableGlobals | NontrappingFPToInt | SignExt);
  keepOutOfLine(compiler, module);
  compiler.setDebugInfo(true);
  compiler.setOptimizeLevel(3);
  compiler.setShrinkLevel(0);
  // This lets it drop the loads of disabled assertions. A bad address still traps.
  compiler.setTrapsNeverHappen(true);
  compiler.setAllowInliningFunctionsWithLoops(true);
  compiler.setAlwaysInlineMaxSize(LARGEST_COPIED_EXPRESSIONS);
  compiler.setFlexibleInlineMaxSize(LARGEST_COPIED_EXPRESSIONS);
  compiler.setOneCallerInlineMaxSize(2 ** 20);
  // Each run inlines only so deep.
  module.optimize();
  module.optimize();
  return module.emitBinary();
}
