use axum::body::Body;
use axum::http::{Request, header};
use hyper::service::Service as _;
use hyper_util::service::TowerToHyperService;
use itertools::Itertools;

use super::*;
use crate::classroom::actor::OwnerCommand;
use crate::classroom::state::ClassroomState;
use crate::classroom::{VOCABULARY, secrets};
use crate::config::Config;
use crate::server::ServerState;

const METHODS: [&str; 7] = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"];

#[tokio::test]
async fn every_route_opens_only_for_the_keys_that_it_should() {
    let Config(mut settings) = Config::from_toml("store.path = 'none'").unwrap();
    // No route can replace a configured key.
    settings.web.host_key = "the-key-of-this-test".parse().ok();
    let server = Arc::new(ServerState::new(&settings, &VOCABULARY, 1024).unwrap());
    let (classroom, actor) =
        ClassroomState::open(&settings, server, secrets::secret_number).unwrap();
    tokio::spawn(actor.run());
    let mut classes = vec![(String::new(), None)];
    for title in ["7B", "8A"] {
        let made = classroom
            .classes
            .command(OwnerCommand::Create {
                title: title.into(),
            })
            .await;
        let (class, key) = made.unwrap().unwrap();
        classes.push((format!("/c/{}", class.code.as_str()), key));
    }
    let owners_key = classroom.host_key.get().0;
    let nowhere = ([127, 0, 0, 1], 0).into();
    let site = Arc::new(Site::new(
        Arc::new(classroom),
        nowhere,
        nowhere,
        &settings.web,
    ));
    let app = TowerToHyperService::new(crate::classroom::web::router(site));
    let opens = async |method: &str, path: &str, credentials: Option<&str>| {
        // Each request has an address of its own, so that the limit on guessing holds none up.
        let peer = std::net::SocketAddr::from((fastrand::u32(..).to_be_bytes(), 0));
        let mut request = Request::builder().method(method).uri(path).extension(peer);
        if let Some(credentials) = credentials {
            request = request.header(header::AUTHORIZATION, credentials);
        }
        app.call(request.body(Body::empty()).unwrap())
            .await
            .unwrap()
            .status()
            != 401
    };

    let right = format!("Bearer {owners_key}");
    let wrong = [
        "Bearer ",
        &right[..right.len() - 1],
        &format!("{right}0"),
        &format!("Basic {owners_key}"),
        &owners_key,
    ];
    let for_teachers = teacher_routes().into_iter().map(|(path, _)| (path, true));
    let for_owner = owner_routes()
        .into_iter()
        .map(|(path, _)| path)
        .chain(["/no-such-route"]);
    for (route, is_for_teachers) in for_teachers.chain(for_owner.map(|path| (path, false))) {
        for ((prefix, own_key), method) in classes.iter().cartesian_product(METHODS) {
            let path = format!(
                "{prefix}/api/host{}",
                route.replace("{id}", "9").replace("{player}", "9")
            );
            for credentials in wrong.map(Some).into_iter().chain([None]) {
                assert!(!opens(method, &path, credentials).await, "{method} {path}");
            }
            assert!(opens(method, &path, Some(&right)).await, "{method} {path}");
            for key in classes.iter().filter_map(|(_, key)| key.as_ref()) {
                let should_open = is_for_teachers && own_key.as_ref() == Some(key);
                assert_eq!(
                    opens(method, &path, Some(&format!("Bearer {key}"))).await,
                    should_open,
                    "{method} {path}"
                );
            }
        }
    }
}

#[test]
fn the_pages_types_are_those_of_the_replies() {
    crate::classroom::typescript::Declarations::default()
        .with::<crate::classroom::web::status::BoardReport>()
        .with::<crate::classroom::class::Lobby>()
        .with::<crate::classroom::class::Pupil>()
        .with::<crate::classroom::store::LessonHeading>()
        .with::<address::AddressReport>()
        .with::<lesson::LessonReport>()
        .with::<players::MarkedGame>()
        .with::<crate::classroom::class::GameEvidence>()
        .with::<crate::classroom::class::TaskSummary>()
        .with::<crate::classroom::class::TaskDetails>()
        .with::<crate::classroom::store::PupilRecord>()
        .with::<cards::Cards>()
        .with::<classes::ClassReport>()
        .with::<owner_key::NewKey>()
        .with::<list::ListReport>()
        .check("src/classroom/web/types/api.d.ts");
}

#[test]
fn the_docs_list_every_route() {
    let docs = include_str!("../../../../docs/web.md").replace("/CODE", "/ID");
    for (path, _) in teacher_routes().into_iter().chain(owner_routes()) {
        let route = path[1..]
            .replace("{id}", "ID")
            .replace("{player}", "PLAYER");
        let is_listed = ['`', '?']
            .iter()
            .any(|end| docs.contains(&format!(" {route}{end}")));
        assert!(is_listed, "docs/web.md lacks {route}");
    }
}
