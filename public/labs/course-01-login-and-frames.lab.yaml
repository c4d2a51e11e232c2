fabriclab: 1
name: Login and frames
description: Bring a server onto a Fibre Channel network, and read every frame that it takes to reach a disk.
devices:
  db1: { model: linux-host, nvme: false }
  sw1: { model: brocade-g620, domain: 5 }
  flash: { model: ibm-flashsystem-9200 }
links:
  - { ends: [db1:p0, sw1:4] }
  - { ends: [flash:n1p1, sw1:8] }
ports:
  sw1:4: { disabled: true }
zones:
  z_db1_flash: [db1:p0, flash:n1p1]
volumes:
  data: { array: flash, protocol: fcp, gib: 100, hosts: [db1] }
workloads:
  reads: { host: db1, volume: data, blockBytes: 8192, readPercent: 100, rateIops: 20, running: false }
  writes: { host: db1, volume: data, blockBytes: 8192, readPercent: 0, rateIops: 20, running: false }
exercise:
  lesson: 1
  minutes: 20
  objectives:
    - Name the parts of a SAN, and tell a port's name from its address
    - Follow a server's login, frame by frame
    - Recognise a read, a write and a change notice in a capture
  steps:
    - title: Meet the SAN
      panel: console
      text: |
        A **storage area network** (SAN) lets servers use disks that sit in another box. This one is as small as they come:

        - `db1` is a server, or **host**. It starts every request, so its port is an **initiator**.
        - `flash` is a storage **array**. It answers requests, so its port is a **target**.
        - `sw1` is a **Fibre Channel** switch. One or more joined switches make a **fabric**.

        Every device has a console. Double-click `sw1` to open its own, and list its first ports:

        ```console sw1
        switchshow | head -22
        ```

        The eight pairs of hex digits at the end of the `F-Port` line are the array port's **WWPN** (worldwide port name), which its maker gave it. Selecting `flash` shows it too, under **Ports** in the inspector.
      question:
        ask: What is the WWPN of the array's port?
        equals: "{wwpn flash:n1p1}"
        explain: It is `{wwpn flash:n1p1}`, on port 8. The switch calls a port with a device on it an `F-Port`, for fabric port.
      hints:
        - Look at the end of the line for port 8.
    - title: Find the server's name
      panel: console
      text: |
        A host joins the fabric through a **host bus adapter** (HBA), the Fibre Channel kind of network card. `db1` is cabled to port 4, but that port is disabled, so the switch knows nothing of it.

        Ask the host itself. Double-click `db1`, and type:

        ```console db1
        systool -c fc_host -v | grep _name
        ```

        Linux prints names without colons. You may answer with or without them.
      question:
        ask: What is the WWPN of db1's port?
        equals: "{wwpn db1:p0}"
        explain: The `port_name` is the WWPN, `{wwpn db1:p0}`. The `node_name`, or **WWNN**, names the device that holds the port. They look alike, and mixing them up is a classic mistake.
      hints:
        - Three long names are listed. You want the port's, and not the node's or the fabric's.
    - title: Bring the link up
      panel: console
      text: |
        A WWPN says who a port is. To deliver anything, the fabric needs to know where it is, so it gives each port an address: the **FCID**, of three bytes in hex.

        On this switch, the first byte is the switch's own number, its **domain ID**, which is 5. The second is the switch port, and the third is `00`.

        Make your prediction below, then enable port 4:

        ```console sw1
        portenable 4
        nsshow
        ```

        `nsshow` lists the FCID under `Pid`. By mouse, right-click the link of `db1` and choose **Enable sw1:4**. If the lab is paused, press Play: steps are judged as it runs.
      question:
        ask: Which FCID will db1 get?
        choices: ["`040500`", "`050400`", "`050800`", The last three bytes of its WWPN]
        answer: 2
        explain: Domain 5 and port 4 make `050400`. Any switch can tell from the first byte alone which switch a frame is for.
      checks:
        - { check: reaches, host: db1, volume: data }
      hints:
        - The cable is in. It is the switch's end that is turned off.
        - |
          ```console sw1
          portenable 4
          ```
      solution:
        - { do: set-port, port: sw1:4, disabled: null }
      outcome: The link came up, and db1 went on to find its disk. The next three steps replay how.
    - title: Log in to the fabric
      panel: frames
      # A student who jumps here has no login in their past to replay.
      setUp: &log-in-again
        - { do: reset-link, port: db1:p0 }
      text: |
        Fibre Channel carries everything in **frames**: a header with the source and destination addresses, then about 2 KiB of payload at most. You can record them on any link. db1's link has just been reset, so you may see its login more than once.

        1. Right-click the link of `db1`, and choose **Capture frames**.
        2. In the Frames panel, open **Capture** and choose **Replay from power-on**.
        3. Type `name!=R_RDY` in the filter. An **R_RDY** only says "I have room for another frame"; lesson 7 is about those.

        The first frame is **FLOGI**, the fabric login. Select it, and read its header in **Fields**: `S_ID` is the source address and `D_ID` the destination. Press `M` if the panel needs more room.
      question:
        ask: What source address does the FLOGI carry?
        choices: ["`050400`, db1's FCID", "`FFFFFE`", "`000000`"]
        answer: 3
        explain: The port has no address yet, so it sends from `000000` to `FFFFFE`, where every fabric's login server listens. The reply, **FLOGI accept**, brings its FCID.
    - title: Ask the name server
      panel: frames
      setUp: *log-in-again
      text: |
        The fabric keeps a directory of logged-in ports, the **name server**. It is what `nsshow` printed.

        Read on down the capture of step 4. `db1` logs in to the name server, and registers what it is in the frames from `RNN_ID` to `RFF_ID`. With **SCR** it asks to be told of changes. Then comes its question, **GID_FT**: "which ports speak FCP?" **FCP** is the SCSI disk protocol, carried over Fibre Channel.

        Change the filter to `gid_ft`, and read the reply.
      question:
        ask: Which FCID does the name server give db1?
        equals: "{fcid flash:n1p1}"
        explain: "`{fcid flash:n1p1}` is the array: domain 5, port 8. Nobody configured that address on the host. It asked."
      hints:
        - It is in the summary of the frame **GID_FT accept**.
    - title: Log in to the array
      panel: frames
      setUp: *log-in-again
      text: |
        So far `db1` has talked only to the switch. In the capture of step 4, change the filter to `addr=flash name!=R_RDY` to see what it says to the array. Three requests follow, each with its reply:

        - **PRLI**, the process login, agrees on a protocol and on who is the initiator.
        - **REPORT LUNS** asks for the disks. An array offers each of its **volumes** as a numbered disk, a **LUN**.
        - **PLOGI**, the port login, introduces the two ports to each other.

        Select one of them, and **Ladder** draws the conversation.
      question:
        ask: In what order does db1 send them?
        choices: ["PLOGI, PRLI, REPORT LUNS", "PRLI, PLOGI, REPORT LUNS", "REPORT LUNS, PLOGI, PRLI"]
        answer: 1
        explain: Ports first, then the protocol, then the disks. When a host cannot see a disk, find the first of these that did not happen.
    - title: Take a read apart
      panel: frames
      text: |
        One read or write is an **I/O**. In this lab, a **workload** stands for an application that issues them. The workload `reads` fetches 8 KiB at a time, and a frame here carries up to 2 KiB.

        1. Make your prediction below.
        2. Right-click `reads` on the card of `db1`, and choose **Start workload**.
        3. In Frames, open **Capture** and choose **From now, until the buffer is full**. Set the filter to `op=read name!=R_RDY`.

        The frames of one I/O are an **exchange**, and share an `OX_ID`. Count those of one exchange.
      question:
        ask: How many frames will one 8 KiB read take, in both directions together?
        choices: ["2", "4", "6", "8"]
        answer: 3
        explain: One READ command goes out. Four Data frames come back, and then **FCP_RSP**, which says that the read succeeded.
      checks:
        - { check: running, workload: reads }
      hints:
        - A host's workloads are the rows on its card in the topology. Each can be started alone.
        - Right-click the row `reads`, and choose **Start workload**. The lab must be playing.
      solution:
        - { do: start-workload, workload: reads }
      outcome: A read is a command, its data and a status.
    - title: Take a write apart
      panel: frames
      setUp:
        - { do: stop-workload, workload: reads }
      text: |
        The reads have been stopped. A write moves its data the other way, from host to array.

        Make your prediction below, and start the workload `writes` as you did `reads`. Capture again with **From now, until the buffer is full**, and set the filter to `op=write name!=R_RDY`.
      question:
        ask: What follows the WRITE command?
        choices:
          - The host's data, at once
          - A frame from the array that asks for the data
          - The array's status, and then the data
        answer: 2
        explain: The array sends **XFER_RDY** (transfer ready) once it has room. So a write takes two round trips where a read takes one, which matters over distance.
      checks:
        - { check: running, workload: writes }
      hints:
        - "`writes` is below `reads` on the card of `db1`."
        - Right-click the row `writes`, and choose **Start workload**.
      solution:
        - { do: start-workload, workload: writes }
      outcome: A write is a command, an invitation, its data and a status.
    - title: Take the array away
      panel: console
      setUp:
        - { do: stop-workload, workload: writes }
      text: |
        The array's cable is to be moved, so the writes have been stopped. Make your prediction below, and then disable the array's switch port:

        ```console sw1
        portdisable 8
        ```

        By mouse, right-click the link of `flash` and choose **Disable sw1:8**.

        Then see what crossed the link of `db1`. In Frames, clear the filter, open **Capture** and choose **Replay from the last change**. If no link is tapped, first choose **Capture frames** on db1's, as in step 4.
      question:
        ask: db1 is idle, and its own link stays up. How will it learn that the array has gone?
        choices:
          - The switch tells it that something has changed
          - The array says goodbye
          - It will not, until an I/O times out
        answer: 1
        explain: The switch sends an **RSCN** (registered state change notification), which db1 asked for with SCR. db1 then repeats its GID_FT, and the array is no longer in the answer.
      checks:
        - { check: link, port: flash:n1p1, state: down }
        - { check: link, port: db1:p0, state: up }
      hints:
        - Leave the host's link alone. The array is on port 8.
        - |
          ```console sw1
          portdisable 8
          ```
      solution:
        - { do: set-port, port: sw1:8, disabled: true }
      outcome: A fabric announces its changes, so hosts need not wait for a timeout.
    - title: Same name, new address
      panel: console
      setUp:
        - do: edit-lab
          label: Move the array's cable to port 12
          links: { "flash:n1p1": { ends: [flash:n1p1, sw1:12], down: null } }
          ports: { "sw1:8": null, "flash:n1p1": null, "sw1:12": { disabled: true } }
      text: |
        The array's cable is now in port 12, which is disabled. Before, the array was `{wwpn flash:n1p1}` at `050800`.

        Make your prediction below. Then enable the port, this time on your own, and compare with `nsshow` or the inspector.
      question:
        ask: What will be different when the array logs in again?
        choices: [Its WWPN, Its FCID, Both, Neither]
        answer: 2
        explain: The FCID is now `050c00`, since 12 is `0c` in hex. The WWPN has not changed, and that is how db1 knows it for the same array.
      checks:
        - { check: reaches, host: db1, volume: data }
      hints:
        - You did the same for the host in step 3.
        - Use `portenable` at `sw1`, or right-click the link of `flash` and choose **Enable sw1:12**.
        - |
          ```console sw1
          portenable 12
          nsshow
          ```
      solution:
        - { do: set-port, port: sw1:12, disabled: null }
      outcome: db1 found its disk at the new address, with no change on the host.
  debrief: |
    A host reaches a disk in the same order every time:

    | Step | It asks | For |
    |---|---|---|
    | FLOGI | The fabric | An address, the FCID |
    | GID_FT | The name server | The targets' addresses |
    | PLOGI | Each target | A session between the ports |
    | PRLI | Each target | A protocol |
    | REPORT LUNS | Each target | Its disks |

    A WWPN stays with its port, while an FCID depends on where the port is plugged in. An RSCN tells a host to ask again.

    Here the name server told db1 of the array because someone had allowed it to. That is zoning, the subject of lesson 2.
