"""A UPnP internet gateway that only takes notes. Make it in a test's own network."""
import re
import socket
import socketserver
import threading
from http.server import BaseHTTPRequestHandler

DEVICE = "urn:schemas-upnp-org:device:InternetGatewayDevice:1"
SERVICE = "urn:schemas-upnp-org:service:WANIPConnection:1"
DESCRIPTION = (f"<root><device><deviceType>{DEVICE}</deviceType><serviceList><service><serviceType>{SERVICE}"
               "</serviceType><controlURL>/control</controlURL></service></serviceList></device></root>")


class Search(socketserver.BaseRequestHandler):
    def handle(self):
        router = self.server.router
        router.calls.append(("search", {}))
        self.request[1].sendto(f"HTTP/1.1 200 OK\r\nST: {DEVICE}\r\nUSN: uuid:1::{DEVICE}\r\n"
                               f"LOCATION: http://{router.claimed_host}:5000/root.xml\r\n\r\n".encode(),
                               self.client_address)


class Control(BaseHTTPRequestHandler):
    def reply(self, status, text):
        self.send_response(status)
        self.send_header("Content-Length", str(len(text)))
        self.end_headers()
        self.wfile.write(text.encode())

    def do_GET(self):
        self.server.router.calls.append(("describe", {}))
        self.reply(200, DESCRIPTION)

    def do_POST(self):
        action = self.headers["SOAPAction"].strip('"').split("#")[1]
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        answer = self.server.router.answer(action, dict(re.findall(r"<New(\w+)>([^<]*)<", body)))
        fields = "".join(f"<{name}>{value}</{name}>" for name, value in answer.items())
        self.reply(500 if "errorCode" in answer else 200, f"<s:Envelope><s:Body>{fields}</s:Body></s:Envelope>")

    def log_message(self, *_):
        pass


class MockRouter:
    def __init__(self, test, host):
        self.claimed_host = host
        self.outside = "203.0.113.7"
        self.refusals = {}  # UPnP's error code, by outside port.
        self.mappings = {}
        self.calls = []
        search, control = socketserver.UDPServer(("", 1900), Search), socketserver.TCPServer(("", 5000), Control)
        search.socket.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP,
                                 socket.inet_aton("239.255.255.250") + socket.inet_aton(host))
        for server in (search, control):
            server.router = self
            threading.Thread(target=server.serve_forever, args=(0.02,)).start()
            test.addCleanup(server.server_close)
            test.addCleanup(server.shutdown)

    def count(self, action):
        return sum(name == action for name, _ in self.calls)

    def answer(self, action, arguments):
        self.calls.append((action, arguments))
        port = int(arguments.get("ExternalPort", 0))
        if port in self.refusals:
            return {"errorCode": self.refusals[port]}
        if action == "AddPortMapping":
            self.mappings[port] = arguments
        elif action == "DeletePortMapping":
            del self.mappings[port]
        elif action == "GetSpecificPortMappingEntry":  # It grants a short lease.
            return {"NewInternalClient": self.mappings[port]["InternalClient"], "NewLeaseDuration": 1}
        return {"NewExternalIPAddress": self.outside} if action == "GetExternalIPAddress" else {}
