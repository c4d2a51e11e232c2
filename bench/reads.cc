// The traffic of reads.lab.yaml in ns-3: point-to-point devices under a frame switch, with no IP stack.
// It keeps no credits, zoning or latency figures, so it does less work for each frame than Fabric Lab.
#include <ctime>
#include <iostream>
#include <memory>
#include <vector>

#include "ns3/core-module.h"
#include "ns3/network-module.h"
#include "ns3/point-to-point-module.h"

using namespace ns3;

namespace {

constexpr uint32_t PAIRS = 4;
constexpr uint32_t OUTSTANDING = 32;
constexpr uint32_t SERVICE_US = 100;
constexpr uint32_t COMMAND_BYTES = 32;
constexpr uint32_t DATA_BYTES = 2048;
constexpr uint32_t RESPONSE_BYTES = 24;
// Delimiters, header, CRC and gap.
constexpr uint32_t FRAME_OVERHEAD_BYTES = 60;
// The device adds this header itself, and carries only what it takes for IP.
constexpr uint32_t PPP_BYTES = 2;
constexpr uint16_t ETHERTYPE = 0x0800;
// 32GFC after coding: 3,400 MB/s.
constexpr uint64_t WIRE_BITS_PER_SEC = 27'200'000'000;
// 10 m of fibre, and half of the switch's 1 us: on the channel, that delay costs ns-3 no event.
constexpr uint32_t LINK_DELAY_NS = 50 + 500;

enum Kind : uint8_t { COMMAND, DATA, RESPONSE };

// Only the fields that are read. The rest of a frame is ns-3's virtual padding, which takes no memory.
struct FrameHeader : Header {
  uint8_t kind = 0;
  uint8_t source = 0;
  uint8_t destination = 0;

  static TypeId GetTypeId() {
    static TypeId id = TypeId("FrameHeader").SetParent<Header>().AddConstructor<FrameHeader>();
    return id;
  }
  TypeId GetInstanceTypeId() const override { return GetTypeId(); }
  uint32_t GetSerializedSize() const override { return 3; }
  void Serialize(Buffer::Iterator bytes) const override {
    bytes.WriteU8(kind);
    bytes.WriteU8(source);
    bytes.WriteU8(destination);
  }
  uint32_t Deserialize(Buffer::Iterator bytes) override {
    kind = bytes.ReadU8();
    source = bytes.ReadU8();
    destination = bytes.ReadU8();
    return GetSerializedSize();
  }
  void Print(std::ostream& out) const override { out << +kind << ' ' << +source << '>' << +destination; }
};

struct Counts {
  uint64_t frameHops = 0;
  uint64_t ios = 0;
};

// A frame's destination is the number of the port that it leaves by.
class Switch {
 public:
  explicit Switch(Counts& counts) : m_counts(counts) {}

  uint8_t AddPort(Ptr<NetDevice> device) {
    device->SetReceiveCallback(MakeCallback(&Switch::Forward, this));
    m_ports.push_back(device);
    return m_ports.size() - 1;
  }

 private:
  bool Forward(Ptr<NetDevice>, Ptr<const Packet> frame, uint16_t protocol, const Address& from) {
    m_counts.frameHops++;
    FrameHeader header;
    frame->PeekHeader(header);
    // The receiving device is done with the frame, so a copy would only slow ns-3 down.
    return m_ports[header.destination]->Send(ConstCast<Packet>(frame), from, protocol);
  }

  Counts& m_counts;
  std::vector<Ptr<NetDevice>> m_ports;
};

// A host or a target: it answers commands, and follows each response with a new command.
class EndPort {
 public:
  EndPort(Ptr<NetDevice> device, uint8_t address, uint32_t blockBytes, Counts& counts)
      : m_device(device),
        m_peer(device->GetBroadcast()),
        m_address(address),
        m_blockBytes(blockBytes),
        m_counts(counts) {
    device->SetReceiveCallback(MakeCallback(&EndPort::Receive, this));
  }

  void Read(uint8_t target) { Send(COMMAND, target, COMMAND_BYTES); }

 private:
  bool Receive(Ptr<NetDevice>, Ptr<const Packet> frame, uint16_t, const Address&) {
    m_counts.frameHops++;
    FrameHeader header;
    frame->PeekHeader(header);
    if (header.kind == COMMAND) Simulator::Schedule(m_service, &EndPort::Answer, this, header.source);
    if (header.kind == RESPONSE) {
      m_counts.ios++;
      Read(header.source);
    }
    return true;
  }

  void Answer(uint8_t host) {
    for (uint32_t sent = 0; sent < m_blockBytes; sent += DATA_BYTES) Send(DATA, host, DATA_BYTES);
    Send(RESPONSE, host, RESPONSE_BYTES);
  }

  void Send(Kind kind, uint8_t destination, uint32_t payloadBytes) {
    FrameHeader header;
    header.kind = kind;
    header.source = m_address;
    header.destination = destination;
    auto frame = Create<Packet>(payloadBytes + FRAME_OVERHEAD_BYTES - PPP_BYTES - header.GetSerializedSize());
    frame->AddHeader(header);
    const bool queued = m_device->Send(frame, m_peer, ETHERTYPE);
    NS_ABORT_MSG_UNLESS(queued, "a frame was dropped");
  }

  Ptr<NetDevice> m_device;
  Address m_peer;
  uint8_t m_address;
  uint32_t m_blockBytes;
  Counts& m_counts;
  Time m_service = MicroSeconds(SERVICE_US);
};

void RunFor(Time span) {
  Simulator::Stop(span);
  Simulator::Run();
}

}  // namespace

int main(int argc, char* argv[]) {
  uint32_t warmUpMs = 100;
  uint32_t measuredMs = 500;
  uint32_t blockBytes = 4096;
  CommandLine arguments;
  arguments.AddValue("blockBytes", "The size of a read, a multiple of 2,048", blockBytes);
  arguments.AddValue("warmUpMs", "Simulated time before measuring", warmUpMs);
  arguments.AddValue("measuredMs", "Simulated time to measure", measuredMs);
  arguments.Parse(argc, argv);
  Time::SetResolution(Time::PS);

  PointToPointHelper cable;
  cable.SetDeviceAttribute("DataRate", DataRateValue(DataRate(WIRE_BITS_PER_SEC)));
  cable.SetDeviceAttribute("Mtu", UintegerValue(DATA_BYTES + FRAME_OVERHEAD_BYTES));
  cable.SetChannelAttribute("Delay", TimeValue(NanoSeconds(LINK_DELAY_NS)));
  cable.SetQueue("ns3::DropTailQueue<Packet>", "MaxSize", StringValue("2000p"));
  // This is feedback to a traffic-control layer, and there is none.
  cable.DisableFlowControl();

  Counts counts;
  Switch fabric(counts);
  auto switchNode = CreateObject<Node>();
  std::vector<std::unique_ptr<EndPort>> ports;
  for (uint32_t port = 0; port < 2 * PAIRS; port++) {
    NetDeviceContainer ends = cable.Install(CreateObject<Node>(), switchNode);
    ports.push_back(std::make_unique<EndPort>(ends.Get(0), fabric.AddPort(ends.Get(1)), blockBytes, counts));
  }
  for (uint32_t host = 0; host < PAIRS; host++) {
    for (uint32_t io = 0; io < OUTSTANDING; io++) {
      Simulator::ScheduleNow(&EndPort::Read, ports[host].get(), PAIRS + host);
    }
  }

  RunFor(MilliSeconds(warmUpMs));
  counts = {};
  const std::clock_t start = std::clock();
  RunFor(MilliSeconds(measuredMs));
  const double cpuSeconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  std::cout << "{\"frameHops\":" << counts.frameHops << ",\"ios\":" << counts.ios
            << ",\"cpuSeconds\":" << cpuSeconds << "}\n";
  Simulator::Destroy();
}
