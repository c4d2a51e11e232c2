// fio's option names, sorted by what they mean to a simulated fabric.

const words = (text: string): string[] => text.trim().split(/\s+/);

export const ALIASES = new Map([
  ['readwrite', 'rw'],
  ['blocksize', 'bs'],
  ['blocksize_range', 'bsrange'],
  ['timeout', 'runtime'],
  ['wait_for_previous', 'stonewall'],
  ['io_limit', 'io_size'],
]);

export const READ = new Set(
  words(`name filename directory rw bs bsrange bssplit bs_is_seq_rand ioengine iodepth numjobs direct buffered
    rwmixread rwmixwrite percentage_random rate rate_iops rate_process kb_base stonewall wait_for startdelay
    runtime ramp_time time_based size io_size number_ios loops`),
);

/** Options that change what reaches the storage, by what goes unsimulated. */
const UNSIMULATED: Record<string, string> = {
  'pauses between I/Os are': 'thinktime thinktime_iotime',
  'flushes are': 'fsync fdatasync sync_file_range write_barrier',
  'reading back to verify is': 'verify verify_backlog verify_only',
  'trims are': 'trim_percentage trim_backlog',
  'a replayed trace is': 'read_iolog merge_blktrace_file',
  'the search for a depth that meets a latency is': 'latency_target iodepth_mode',
  'balancing one job against another is': 'flow',
  'ending on a steady state is': 'steadystate ss',
  'ending with another job is': 'exitall',
  'ending on a full device is': 'fill_device fill_fs',
  'skewed access is': 'random_distribution',
  'zoned access is': 'zonemode zoneskip',
  'draining the queue before refilling it is': 'iodepth_low',
  'sizes between multiples of the smallest are': 'bs_unaligned blocksize_unaligned',
  'a built-in profile is': 'profile',
  'making files without running the job is': 'create_only',
  'a command is never run, and is': 'exec_prerun exec_postrun',
};

export const UNSIMULATED_SUBJECTS = new Map(
  Object.entries(UNSIMULATED).flatMap(([subject, keys]) => words(keys).map((key) => [key, subject] as const)),
);

/** Reporting, buffers, file layout and the tuning of the host's own software. */
export const HARMLESS = new Set(
  words(`description lockfile filename_format unique_filename opendir ba blockalign randrepeat randseed norandommap
    softrandommap ignore_error rw_sequencer serialize_overlap io_submit_mode filesize file_append offset fileoffset
    offset_increment offset_align random_generator allrandrepeat nrfiles nr_files file_service_type openfiles
    fallocate fadvise_hint atomic overwrite clocksource mem iomem mem_align iomem_align do_verify ioscheduler
    experimental_verify trim_verify_zero trim_backlog_batch read_iolog_chunked zonesize zonecapacity zonerange
    read_beyond_wp max_open_zones job_max_open_zones ignore_zone_limits lockmem nice prio prioclass priohint
    rate_min ratemin rate_cycle ratecycle rate_ignore_thinktime rate_iops_min max_latency invalidate sync
    allow_file_create allow_mounted_write pre_read cpumask end_fsync fsync_on_close unlink unlink_each_loop
    exit_what exitall_on_error new_group thread per_job_logs bwavgtime iopsavgtime block_error_percentiles
    group_reporting stats zero_buffers refill_buffers scramble_buffers percentile_list significant_figures
    disk_util unified_rw_reporting continue_on_error error_dump uid gid unit_base hugepage-size hipri fixedbufs
    registerfiles userspace_reap nonvectored force_async nowait uncached cmd_type clientname clustername pool
    rbdname busy_poll cpuload cpuchunks cpumode`),
);

export const HARMLESS_FAMILIES =
  /^(write_|log_|disable_|verify|create_|cpus_|numa_|cgroup|gtod_|buffer_|dedupe_|iodepth_batch|thinktime_|latency_|flow_|replay_|steadystate_|ss_|zone_|merge_|cmdprio_|sqthread_)|lat_percentiles$/;

export const SYNCHRONOUS_ENGINES = new Set(words('sync psync vsync pvsync pvsync2 mmap splice'));

/** Engines that send no reads or writes to a disk. */
export const DISKLESS_ENGINES = new Set(
  words(`cpuio exec net netsplice rdma falloc ftruncate e4defrag filecreate filestat filedelete dircreate dirstat
    dirdelete`),
);
