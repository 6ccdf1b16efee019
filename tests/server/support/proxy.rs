//! A network between one client and the server, which can delay, swallow and reset traffic.

use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Condvar, Mutex};
use std::thread;
use std::time::Duration;

use socket2::SockRef;

/// It carries every connection that is made to its address, until it is dropped.
pub(crate) struct Proxy {
    pub(crate) address: SocketAddr,
    shared: Arc<(Mutex<State>, Condvar)>,
}

#[derive(Default)]
struct State {
    delay: Duration,
    is_cut: bool,
    is_stopped: bool,
    /// Each connection's two sockets: the one to the client, and the one to the server.
    sockets: Vec<[TcpStream; 2]>,
}

impl Proxy {
    pub(crate) fn to(server: SocketAddr) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let proxy = Self {
            address: listener.local_addr().unwrap(),
            shared: Arc::default(),
        };
        let shared = Arc::clone(&proxy.shared);
        thread::spawn(move || {
            for client in listener.incoming().map_while(Result::ok) {
                let mut state = shared.0.lock().unwrap();
                if state.is_stopped {
                    return;
                }
                let Ok(server) = TcpStream::connect(server) else {
                    continue;
                };
                for [from, to] in [[&client, &server], [&server, &client]] {
                    to.set_nodelay(true).unwrap();
                    let [from, to] = [from, to].map(|socket| socket.try_clone().unwrap());
                    let shared = Arc::clone(&shared);
                    thread::spawn(move || carry(from, to, &shared));
                }
                state.sockets.push([client, server]);
            }
        });
        proxy
    }

    /// Holds everything up for this long, in each direction.
    pub(crate) fn delay(&self, delay: Duration) {
        self.shared.0.lock().unwrap().delay = delay;
    }

    /// Carries nothing and closes nothing, as Wi-Fi does when it drops. On Linux the server's packets
    /// are not even acknowledged.
    pub(crate) fn cut(&self) {
        let mut state = self.shared.0.lock().unwrap();
        state.is_cut = true;
        #[cfg(target_os = "linux")]
        for [_, to_server] in &state.sockets {
            // This is the BPF program "return 0", which keeps no byte of any packet.
            let drop_everything = [socket2::SockFilter::new(0x06, 0, 0, 0)];
            SockRef::from(to_server)
                .attach_filter(&drop_everything)
                .unwrap();
        }
    }

    /// Ends a cut. What was sent meanwhile arrives now, as TCP would see to.
    pub(crate) fn mend(&self) {
        let mut state = self.shared.0.lock().unwrap();
        state.is_cut = false;
        #[cfg(target_os = "linux")]
        for [_, to_server] in &state.sockets {
            let _ = SockRef::from(to_server).detach_filter();
        }
        self.shared.1.notify_all();
    }

    /// Breaks every connection. Whatever a cut has held up is lost.
    pub(crate) fn reset(&self) {
        for socket in self.shared.0.lock().unwrap().sockets.drain(..).flatten() {
            let _ = SockRef::from(&socket).set_linger(Some(Duration::ZERO));
            let _ = socket.shutdown(Shutdown::Both);
        }
        self.mend();
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.shared.0.lock().unwrap().is_stopped = true;
        self.reset();
        // This wakes the thread that accepts.
        let _ = TcpStream::connect(self.address);
    }
}

fn carry(mut from: TcpStream, mut to: TcpStream, (state, mended): &(Mutex<State>, Condvar)) {
    let mut bytes = vec![0; 64 * 1024];
    loop {
        let count = from.read(&mut bytes).unwrap_or(0);
        let delay = mended
            .wait_while(state.lock().unwrap(), |state| state.is_cut)
            .unwrap()
            .delay;
        thread::sleep(delay);
        if count == 0 || to.write_all(&bytes[..count]).is_err() {
            let _ = to.shutdown(Shutdown::Write);
            return;
        }
    }
}
