dist_man_MANS = man/directord.8 man/director-protocol.7
