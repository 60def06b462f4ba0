package main

import (
	"io"
	"net"
	"strings"
	"testing"

	"rsc.io/qr"
)

func TestServeListensOnLoopbackUnlessToldOtherwise(t *testing.T) {
	listener, err := (&serveCommand{Port: new(uint16)}).listen(&streams{err: io.Discard})
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	if address := listener.Addr().(*net.TCPAddr); !address.IP.IsLoopback() {
		t.Errorf("it listens on %v", address)
	}
}

func TestTheRoomGetsTheAddressAndItsCode(t *testing.T) {
	const link = "http://192.0.2.7:8410/"
	var printed strings.Builder
	inviteRoom(&printed, []net.IP{net.IPv4(192, 0, 2, 7)}, 8410)
	code, err := qr.Encode(link, qr.M)
	if err != nil || !strings.Contains(printed.String(), link) {
		t.Fatal(err, printed.String())
	}
	lines := strings.Split(printed.String(), "\x1b[30;107m")[1:]
	for y := range code.Size {
		for x := range code.Size {
			mark := []rune(lines[(y+4)/2])[x+4]
			if drawn := mark == '█' || mark == []rune("▀▄")[y%2]; drawn != code.Black(x, y) {
				t.Fatalf("the code is wrong at %d, %d", x, y)
			}
		}
	}
}
