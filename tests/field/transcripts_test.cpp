// Tools' output as terminals, launchers and loggers pass it on, and captures that contradict
// themselves.

#include "field/field_support.hpp"

namespace railwright::test {
namespace {

std::string prefixed(const std::string& text, const std::function<std::string(int)>& prefix) {
  std::string lines;
  each_line(text, [&](std::string_view line, int number) {
    lines += fmt::format("{}{}\n", prefix(number), line);
  });
  return lines;
}

/// Each neighbour, after the device that heard it.
Words heard_in(const std::string& text) {
  Words rows;
  for (const Capture& capture : read_captures({"file.txt", text})) {
    EXPECT_THAT(capture.reading.diagnostics.all(), IsEmpty()) << text;
    for (const Neighbour& n : capture.neighbours.entries)
      rows.push_back(
          fmt::format("{} {}|{}|{}", capture.neighbours.device, n.local_port, n.system, n.port));
  }
  return rows;
}

std::string eos_table(const std::string& host) {
  return "Port       Neighbor Device ID       Neighbor Port ID    TTL\nEt1        " + host +
         "                      eth1                120\n";
}

Verification verified(const std::string& rows, const std::string& capture) {
  return verify_cabling(plan_from({{"plan.csv", "a_device,a_port,z_device,z_port\n" + rows}}),
                        {{"leaf1.txt", capture}});
}

TEST(Prefixes, OfAnyLauncherOrLoggerChangeNothing) {
  const std::vector<std::function<std::string(int)>> prefixes{
      [](int) { return " 0: "; },
      [](int) { return "[0] "; },
      [](int) { return "gpu-a.example.org: "; },
      [](int) { return "[pod/launcher-x7k2p/main] "; },
      [](int n) { return fmt::format("{} ", 1'772'442'000 + n); },
      [](int n) { return fmt::format("2026-03-02T09:00:{:02}.123456789Z stdout F ", n); },
      [](int n) { return fmt::format("Mar  2 09:{:02}:00 head01 job[{}]: ", n, 90 + n); },
      [](int n) {
        return fmt::format("2026-03-02 09:00:{:02},5 - {} - 7 - ", n,
                           n % 2 == 0 ? "INFO" : "DEBUG");
      }};
  InputFile nccl = fixture("nccl-old.log");
  nccl.bytes = replace_all(nccl.bytes, "[1,0]<stdout>:", "");
  for (const InputFile& clean :
       {nccl, fixture("perftest.log"), fixture("counters.txt"), fixture("fio.json")}) {
    for (const auto& prefix : prefixes)
      EXPECT_EQ(inspected({clean.name, prefixed(clean.bytes, prefix)}), inspected(clean))
          << prefix(1);
  }
}

TEST(Prefixes, KeepTheRunsOfSeveralHostsApart) {
  std::string log;
  for (const std::string& line : split(fixture("perftest.log").bytes, '\n'))
    log += fmt::format("ada: {}\nbea: {}\n", line,
                       replace_all(replace_all(line, "mlx5_0", "mlx5_3"), "45000", "1000"));
  const std::vector<Capture> captures = read_captures({"log", log});
  ASSERT_EQ(captures.size(), 2);
  const BandwidthLog& slow = captures[1].bandwidth.at(0);
  EXPECT_EQ(slow.device, "mlx5_3");
  EXPECT_NEAR(slow.rows.at(0).gbps, 8.39, 0.01);
  EXPECT_EQ(slow.rows.at(0).line, 8);
}

TEST(Runs, OneThatWasKilledOrNeverConnectedIsNotHiddenByAnother) {
  const std::string nccl = fixture("nccl-new.log").bytes;
  const std::string perftest = fixture("perftest.log").bytes;
  for (const std::string& log :
       {nccl.substr(0, nccl.find("0:  1024")) + nccl,
        replace_all(perftest.substr(0, perftest.find(" #bytes")), "mlx5_0", "mlx5_3") + perftest,
        perftest + "Couldn't connect to gpu0002:18515\n"})
    EXPECT_THAT(codes_in(inspected({"log", log})["diagnostics"]), ElementsAre("CAPTURE_INCOMPLETE"))
        << log;
  EXPECT_EQ(inspected(edited(fixture("nccl-new.log"), "all_reduce", "alltoallv"))["op"],
            "alltoallv");
}

TEST(Terminals, ALogOfSeveralToolsGivesEach) {
  const std::vector<Capture> captures =
      read_captures({"log", fixture("perftest.log").bytes + "root@ada:~# ibqueryerrors\n" +
                                fixture("counters.txt").bytes});
  ASSERT_EQ(captures.size(), 2);
  EXPECT_EQ(captures[1].counters.checked, 67);
}

TEST(Terminals, EachTableGoesToTheDeviceThatItWasListedOn) {
  const std::string one = eos_table("ada");
  const std::string two = eos_table("bea");
  const Words logs{
      "leaf1#show lldp neighbors\n" + one + "leaf1#exit\nleaf2>sh lld nei\n" + two + "leaf2>\n",
      "me@jump:~$ ssh -l admin leaf1 show lldp neighbors\n" + one +
          "[me@jump ~]$ ssh admin@leaf2 show lldp neighbors\n" + two,
      "me@jump:~$ for s in leaf1 leaf2; do echo \"== $s\"; ssh $s show lldp neighbors; done\n== "
      "leaf1\n" +
          one + "== leaf2\n" + two,
      "leaf1 | CHANGED | rc=0 >>\n" + one + "leaf2 | CHANGED | rc=0 >>\n" + two,
      prefixed(one, [](int) { return "leaf1: "; }) + prefixed(two, [](int) { return "leaf2: "; })};
  for (const std::string& log : logs)
    EXPECT_THAT(heard_in(log), ElementsAre("leaf1 Et1|ada|eth1", "leaf2 Et1|bea|eth1")) << log;
  const std::string json = fixture("lldp_json-one.json").bytes;
  EXPECT_THAT(
      heard_in("a@leaf1:~$ lldpctl -f json\n" + json + "a@leaf2:~$ lldpctl -f json\n" + json),
      ElementsAre("leaf1 swp1|ada|eth1", "leaf2 swp1|ada|eth1"));
}

TEST(Terminals, TablesOfDevicesThatAreNotNamedAreRefused) {
  const std::string log = "me@jump:~$ for s in a b; do ssh $s show lldp neighbors; done\n" +
                          eos_table("ada") + eos_table("bea");
  EXPECT_EQ(diagnostic_of(refusal_by([&] { read_captures({"leaf1.txt", log}); }), Code::bad_syntax)
                .where.line,
            4);
}

TEST(LldpTables, OfJunosAndOs10MayHaveEmptyAndLongCells) {
  EXPECT_THAT(
      heard_in(fixture("lldp_text-junos.txt").bytes),
      ElementsAre("leaf1 et-0/0/1:0|ada|eth1", "leaf1 et-0/0/2||02:00:00:00:0b:01",
                  "leaf1 et-0/0/3|spine1|to leaf1 port et-0/0/3", "leaf1 et-0/0/4|spine2|"));
  EXPECT_THAT(heard_in(fixture("lldp_text-os10.txt").bytes),
              ElementsAre("leaf1 ethernet1/1/1:1|ada|eth1", "leaf1 ethernet1/1/2||fortyGigE 0/56",
                          "leaf1 ethernet1/1/3||ethernet1/1/9"));
}

TEST(LldpTables, MatchAPlansFaceplateSpellingsAndNoOtherPort) {
  const auto outcome = [](const std::string& planned, const std::string& heard) {
    return name_of(
        verified("ada,eth1,leaf1," + planned + "\n",
                 "Interface Speed Type Remote Host Remote Port\n" + heard + " 1G swp ada eth1\n")
            .verdict);
  };
  for (const char* planned : {"41/2", "1/41/2", "41:2", "41b", "Port 41/2"}) {
    for (const char* heard : {"swp41s1", "etp41b", "Ethernet41/2", "ethernet1/1/41:2"})
      EXPECT_EQ(outcome(planned, heard), "pass") << planned << " " << heard;
    EXPECT_EQ(outcome(planned, "swp41s0"), "fail") << planned;
  }
  // On InfiniBand the first port of cage 3 is port 5.
  EXPECT_EQ(outcome("3/1", "swp5"), "fail");
  EXPECT_EQ(outcome("1/5", "swp5"), "pass");
}

TEST(LldpTables, ASwapBetweenSonicSwitchesIsFoundThroughTheirAliases) {
  const Design design =
      design_of("{platform: mi300x, nodes: 2, inband: {switch: sn5600, os: sonic}}");
  std::vector<std::array<std::string, 2>> rows;
  for (const Link& link : design.links) {
    if (design.devices[link.a.device].name != "inb-leaf01" ||
        design.devices[link.z.device].name != "inb-leaf02")
      continue;
    rows.push_back({port_name(design, link.a), fmt::format("etp{}{}", design.cage_of(link.z).number,
                                                           static_cast<char>('a' + link.z.port))});
  }
  ASSERT_GE(rows.size(), 2);
  std::swap(rows[0][1], rows[1][1]);
  std::string table = "LocalPort RemoteDevice RemotePortID\n";
  for (const auto& [own, alias] : rows) table += fmt::format("{} inb-leaf02 {}\n", own, alias);
  const LinkCounts counts =
      verify_cabling(
          plan_of(design),
          {{"inb-leaf01.txt", fmt::format("{}Total entries displayed: {}\n", table, rows.size())}})
          .counts;
  EXPECT_EQ(std::pair(counts.miswired, counts.correct), std::pair(Count{2}, std::ssize(rows) - 2));
}

TEST(LldpTables, ASplitPortOfTheDs5000IsKnownByItsFirstLane) {
  const CablePlan plan = plan_of(design_of(
      "{platform: mi300x, nodes: 4, compute: {switch: ds5000, os: sonic, nodes_per_unit: 2, "
      "active_ports: 1, leaf_up: 4, spines: 2, collapse: never}}"));
  const auto miswired = [&](const char* first, const char* second) {
    const std::string table = fmt::format(
        "LocalPort RemoteDevice RemotePortID\nEthernet496 cmp-spine01 {}\nEthernet500 cmp-spine01 "
        "{}\nTotal entries displayed: 2\n",
        first, second);
    return verify_cabling(plan, {{"cmp-u01-leaf1.txt", table}}).counts.miswired;
  };
  // The second half of a cage of eight lanes starts at the fifth.
  EXPECT_EQ(miswired("Eth1/1", "Eth1/5"), 0);
  EXPECT_EQ(miswired("Eth1/5", "Eth1/1"), 2);
}

TEST(Contradictions, NeverPass) {
  const std::string plan = "leaf1,Et1,ada,eth1\nleaf1,Et2,bea,eth1\n";
  const std::string sound =
      eos_table("ada") + "Et2        bea                      eth1                120\n";
  EXPECT_EQ(verified(plan, sound).verdict, Verdict::pass);
  EXPECT_EQ(verified(plan, sound + "Et1        bea                      eth1                120\n")
                .verdict,
            Verdict::inconclusive);
  EXPECT_EQ(
      verified(
          plan,
          "leaf1#sh lldp n\n" + sound +
              "ada#sh lldp n\nPort Neighbor Device ID Neighbor Port ID TTL\neth1 leaf1 Et7 120\n")
          .verdict,
      Verdict::inconclusive);

  const InputFile sweep = fixture("iblinkinfo.txt");
  EXPECT_THAT(inspected({"twice", sweep.bytes + sweep.bytes})["diagnostics"], IsEmpty());
  const InputFile moved = edited(fixture("ports.txt"), " 79 ", " 80 ");
  EXPECT_THAT(inspected({"twice", fixture("ports.txt").bytes + moved.bytes})["diagnostics"].dump(),
              HasSubstr("contradicts itself"));
}

TEST(Contradictions, PortsThatTheTwoEndsDisputeAreUnverifiedAndNoCableIsBlamed) {
  const Scratch scratch;
  const std::string design = " --platform dgx-h100 --nodes 2 ";
  // The switch's lines for two ports trade their numbers, and the hosts' lines stay.
  const Outcome outcome = shell(
      "railwright export --format ibsim" + design +
          R"(| sed 's/^\[1\]\(\t"H\)/[x]\1/; s/^\[2\]\(\t"H\)/[1]\1/; s/^\[x\]/[2]/' >c.txt; railwright verify --observed c.txt)" +
          design,
      scratch / "");
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("Inconclusive: 14 correct and 2 unverified"),
                                 HasSubstr("Change no cable")));
}

TEST(Contradictions, ALinkThatALaterSweepLacksIsNotPassed) {
  const std::string plan = "leaf1,Et1,ada,eth1\nleaf1,Et2,bea,eth1\n";
  const std::string prompt = "leaf1#sh lldp n\n";
  const std::string sound =
      prompt + eos_table("ada") + "Et2        bea                      eth1                120\n";
  EXPECT_EQ(verified(plan, sound + sound).verdict, Verdict::pass);
  EXPECT_EQ(verified(plan, sound + prompt + eos_table("ada")).verdict, Verdict::inconclusive);
}

TEST(Names, ThatDifferOnlyInTheirDomainsAreTwoDevices) {
  const std::string plan = "leaf1,Et1,a.pod1,eth1\nleaf1,Et2,a.pod2,eth1\n";
  const auto verdict = [&](const std::string& first, const std::string& second) {
    return verified(plan, eos_table(first) + "Et2        " + second + "      eth1      120\n")
        .verdict;
  };
  EXPECT_EQ(verdict("a.pod1.org", "a.pod2.org"), Verdict::pass);
  EXPECT_EQ(verdict("a.pod2", "a.pod1"), Verdict::fail);
}

TEST(Names, ComeFromAPromptOnlyWhereTheCommandRan) {
  for (const char* prompt :
       {"me@jump:~$ ./collect.sh", "me@jump:~$ srun -w leaf1 lldpctl", "me@jump:~$ cat leaf1.txt"})
    EXPECT_THAT(heard_in(fmt::format("{}\n{}", prompt, eos_table("ada"))),
                ElementsAre("file Et1|ada|eth1"));
  for (const std::string banner :
       {"+ ssh @ show lldp neighbors", "Switch: @", "### @ (10.0.0.1) ###",
        "Collecting LLDP from @...", "(venv) root%@:~# lldpctl"}) {
    const auto table = [&](const char* name) {
      return replace_all(replace_all(banner, "@", name), "%", "@") + "\n" + eos_table("ada");
    };
    EXPECT_THAT(heard_in(table("l1") + table("l2")),
                ElementsAre("l1 Et1|ada|eth1", "l2 Et1|ada|eth1"))
        << banner;
  }
}

TEST(Runs, ThatMeasuredSomethingElseAreNotWhole) {
  const auto is_whole = [](const std::string& text) {
    return read_captures({"log", text}).at(0).reading.complete();
  };
  const auto between = [](const char* near, const char* far) {
    return fmt::format(
        " RDMA_Write BW Test\n local address: LID {} QPN 1\n remote address: LID {} QPN 2\n{}",
        near, far, fixture("perftest.log").bytes);
  };
  EXPECT_TRUE(is_whole(between("0x05", "0x06")));
  EXPECT_FALSE(is_whole(between("0x05", "0x05")));
  const std::string counters = fixture("counters.txt").bytes;
  EXPECT_TRUE(is_whole(counters + "## Thresholds: [SymbolErrorCounter = 0]\n"));
  EXPECT_FALSE(is_whole(counters + "## Thresholds: [SymbolErrorCounter = 1000]\n"));
  EXPECT_FALSE(is_whole(fixture("nccl-old.log").bytes + "srun: task 3: Segmentation fault\n"));
  const auto is_split = [](int group) {
    return read_captures(
               {"log",
                fmt::format("# Using devices\n#  Rank  1 Group  {} Pid 9 on a device 1\n", group)})
        .at(0)
        .runs.at(0)
        .split;
  };
  EXPECT_FALSE(is_split(0));
  EXPECT_TRUE(is_split(1));
}

TEST(Sweeps, OfSwitchesOnlyAreWhole) {
  std::string switches;
  bool in_switch = false;
  for (const std::string& line : split(fixture("iblinkinfo.txt").bytes, '\n')) {
    if (starts_with_any(line, {"CA:", "Switch:"})) in_switch = line.starts_with("Switch:");
    if (in_switch) switches += line + "\n";
  }
  const Json facts = inspected({"switches.txt", switches});
  EXPECT_EQ(facts["cables"], 2);
  EXPECT_THAT(facts["diagnostics"], IsEmpty());
}

TEST(Sweeps, ChipsOfOneSystemAreADirectorWhateverTheirNames) {
  const auto chip = [](int own, const char* name, const std::string& ports) {
    return fmt::format(
        "sysimgguid=0xa00000000000f00\nSwitch 36 \"S-0a0000000000000{}\" # \"{}\"\n{}", own, name,
        ports);
  };
  for (const auto& [leaf, spine] : {std::pair("core-a line3", "core-a fabric1"),
                                    std::pair("Mellanox Technologies", "Mellanox Technologies")}) {
    const Json facts = inspected(
        {"f", chip(1, leaf, "[1] \"H-0a00000000000100\"[1]\n[19] \"S-0a00000000000002\"[1]\n") +
                  chip(2, spine, "[1] \"S-0a00000000000001\"[19]\n") +
                  "Ca 1 \"H-0a00000000000100\" # \"ada mlx5_0\"\n[1] \"S-0a00000000000001\"[1]\n"});
    EXPECT_THAT((std::vector<Json>{facts["switches"], facts["cables"], facts["chassis_links"]}),
                ElementsAre(1, 1, 1))
        << leaf;
  }
}

}  // namespace
}  // namespace railwright::test
