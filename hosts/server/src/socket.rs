//! Carries the protocol over a WebSocket, a message a frame.

use crate::Site;
use axum::extract::State;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use parlor_host::{Conversation, MAX_MESSAGE};
use std::sync::Arc;
use std::{io, thread};
use tokio::sync::{OwnedSemaphorePermit, mpsc};

/// How many messages may wait in each direction before their sender is made to wait.
const BACKLOG: usize = 4;

pub(crate) async fn upgrade(State(site): State<Arc<Site>>, request: WebSocketUpgrade) -> Response {
    let Ok(permit) = Arc::clone(&site.connections).try_acquire_owned() else {
        return (StatusCode::SERVICE_UNAVAILABLE, "Too many Parlor pages are open.\n").into_response();
    };
    request.max_message_size(MAX_MESSAGE).max_frame_size(MAX_MESSAGE).on_upgrade(|socket| talk(socket, site, permit))
}

/// The host blocks while it works, so it lives on a thread, and a second thread feeds it.
fn start_host(site: Arc<Site>, permit: OwnedSemaphorePermit) -> (mpsc::Sender<String>, mpsc::Receiver<Vec<String>>) {
    let (mut conversation, requests) = Conversation::new(site.catalogue.clone());
    let ((to_host, mut incoming), (outgoing, from_host)) = (mpsc::channel(BACKLOG), mpsc::channel(BACKLOG));
    thread::spawn(move || while incoming.blocking_recv().is_some_and(|message| requests.send(message)) {});
    thread::spawn(move || {
        (site.prepare)(conversation.host());
        // It fails only when the page has gone, and then there is nobody to tell.
        let _ = conversation.run(|messages| outgoing.blocking_send(messages).map_err(io::Error::other));
        drop(permit);
    });
    (to_host, from_host)
}

async fn talk(mut socket: WebSocket, site: Arc<Site>, permit: OwnedSemaphorePermit) {
    let (to_host, mut from_host) = start_host(site, permit);
    let mut waiting: Option<String> = None;
    let (code, reason) = loop {
        tokio::select! {
            frame = socket.recv(), if waiting.is_none() => match frame {
                Some(Ok(Message::Text(text))) => waiting = Some(text.as_str().into()),
                Some(Ok(Message::Binary(_))) => break (close_code::UNSUPPORTED, "messages are JSON text".into()),
                Some(Ok(_)) => {}
                Some(Err(_)) => break (close_code::SIZE, format!("a message is UTF-8 text of at most {} MB", MAX_MESSAGE >> 20)),
                None => return,
            },
            place = to_host.reserve(), if waiting.is_some() => match place {
                Ok(place) => place.send(waiting.take().unwrap_or_default()),
                Err(_) => return,
            },
            messages = from_host.recv() => {
                let Some(messages) = messages else { return };
                for message in messages {
                    if socket.send(Message::text(message)).await.is_err() {
                        return;
                    }
                }
            }
        }
    };
    let _ = socket.send(Message::Close(Some(CloseFrame { code, reason: reason.into() }))).await;
}
