package main

import (
	"fmt"
	"io"
	"net"
	"slices"
	"strings"

	"rsc.io/qr"
)

// roomAddresses lists this computer's IPv4 addresses that others can reach, the likeliest first.
func roomAddresses() []net.IP {
	var physical, virtual []net.IP
	interfaces, _ := net.Interfaces() // with none, the invitation says so
	for _, each := range interfaces {
		if each.Flags&net.FlagRunning == 0 || each.Flags&net.FlagLoopback != 0 {
			continue
		}
		addresses, _ := each.Addrs()
		for _, address := range addresses {
			network, isIP := address.(*net.IPNet)
			switch {
			case !isIP || network.IP.To4() == nil:
			case isVirtual(each) || network.IP.IsLinkLocalUnicast():
				virtual = append(virtual, network.IP)
			default:
				physical = append(physical, network.IP)
			}
		}
	}
	return append(physical, virtual...)
}

// isVirtual recognises the networks of VPNs, containers and virtual machines, which the room is not on.
func isVirtual(candidate net.Interface) bool {
	named := func(prefix string) bool { return strings.HasPrefix(strings.ToLower(candidate.Name), prefix) }
	return candidate.Flags&net.FlagPointToPoint != 0 ||
		slices.ContainsFunc([]string{"docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox"}, named)
}

func inviteRoom(out io.Writer, addresses []net.IP, port int) {
	if len(addresses) == 0 {
		fmt.Fprintln(out, "This computer is on no network, so nobody else can reach it. Join one, or start a hotspot, and run this again.")
		return
	}
	link := func(address net.IP) string { return fmt.Sprintf("http://%s:%d/", address, port) }
	fmt.Fprintf(out, "\nThe room opens %s\n\n%s\n", link(addresses[0]), drawQR(link(addresses[0])))
	for _, other := range addresses[1:] {
		fmt.Fprintf(out, "On this computer's other network it is %s\n", link(other))
	}
}

// drawQR draws two rows of the code in each line, black on white whatever the terminal's colours are.
func drawQR(text string) string {
	const quietZone = 4
	code, err := qr.Encode(text, qr.M)
	if err != nil {
		return "" // only text far longer than an address fails
	}
	var drawing strings.Builder
	for y := -quietZone; y < code.Size+quietZone; y += 2 {
		drawing.WriteString("  \x1b[30;107m")
		for x := -quietZone; x < code.Size+quietZone; x++ {
			switch upper, lower := code.Black(x, y), code.Black(x, y+1); {
			case upper && lower:
				drawing.WriteRune('█')
			case upper:
				drawing.WriteRune('▀')
			case lower:
				drawing.WriteRune('▄')
			default:
				drawing.WriteRune(' ')
			}
		}
		drawing.WriteString("\x1b[0m\n")
	}
	return drawing.String()
}
