//! A page that comes back by itself.

use super::*;
use crate::classroom::protocol::ClassCommand::{Join, Rejoin, Resume};
use crate::classroom::protocol::{ClassRefusal, Device};

fn devices() -> [Option<Device>; 2] {
    ["0123456789abcdef", "FEDCBA9876543210"].map(Device::parse)
}

#[test]
fn a_join_whose_answer_was_lost_can_be_repeated_only_by_that_device() {
    let [laptop, phone] = devices();
    let mut room = Room::standard();
    let join = || Join("Ann".into());
    room.enter_from(laptop, join()).unwrap();
    room.adjust(json!({"door_closed": true}));
    for other in [phone, None] {
        assert_eq!(
            room.enter_from(other, join()),
            Err(ClassRefusal::DoorClosed)
        );
    }
    let again = room.enter_from(laptop, join()).unwrap();
    has(room.read(again), "Your rejoin code is");
    assert_eq!(room.pupils().len(), 1);

    room.adjust(json!({"door_closed": false}));
    room.enter_from(laptop, Resume(room.code(again))).unwrap();
    assert_eq!(
        room.enter_from(laptop, join()),
        Err(ClassRefusal::NameTaken)
    );
}

#[test]
fn a_name_is_not_handed_out_again_after_quitting_or_a_new_code() {
    let [laptop, _] = devices();
    let mut room = Room::standard();
    let [ann, _] = ["Ann", "Bob"].map(|name| room.enter_from(laptop, Join(name.into())).unwrap());
    room.say(ann, "quit");
    room.command(TeacherCommand::IssueCode(PlayerId(2)));
    for name in ["Ann", "Bob"] {
        assert_eq!(
            room.enter_from(laptop, Join(name.into())),
            Err(ClassRefusal::NameTaken)
        );
    }
}

#[test]
fn a_laptop_that_wakes_up_does_not_take_the_game_from_the_phone() {
    let [laptop, phone] = devices();
    let mut room = Room::standard();
    let first = room.enter_from(laptop, Join("Ann".into())).unwrap();
    room.read(first);
    let code = room.code(first);
    room.enter_from(laptop, Resume(code.clone())).unwrap();
    let on_phone = room.enter_from(phone, Rejoin(code.clone())).unwrap();
    assert_eq!(
        room.enter_from(laptop, Resume(code.clone())),
        Err(ClassRefusal::Elsewhere)
    );
    room.hang_up(on_phone);
    room.enter_from(laptop, Resume(code)).unwrap();
}
