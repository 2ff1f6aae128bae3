"""A description in another language, glossed word by word and put into English order for the one trait reader."""
