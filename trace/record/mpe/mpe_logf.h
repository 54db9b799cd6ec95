!/* clang-format off */
! MPE's logging calls for Fortran, in fixed or free form.
! All are functions; see mpe_log(3).

      integer MPE_LOG_OK, MPE_LOG_LOCKED_OUT, MPE_LOG_NO_MEMORY
      integer MPE_LOG_FILE_PROB, MPE_LOG_NOT_INITIALIZED
      integer MPE_LOG_PACK_FAIL
      parameter (MPE_LOG_OK = 0)
      parameter (MPE_LOG_LOCKED_OUT = 1)
      parameter (MPE_LOG_NO_MEMORY = 2)
      parameter (MPE_LOG_FILE_PROB = 3)
      parameter (MPE_LOG_NOT_INITIALIZED = 4)
      parameter (MPE_LOG_PACK_FAIL = 5)

! The log
      integer MPE_Init_log, MPE_Log_sync_clocks, MPE_Finish_log
      external MPE_Init_log, MPE_Log_sync_clocks, MPE_Finish_log
      integer MPE_Initialized_logging, MPE_Stop_log, MPE_Start_log
      external MPE_Initialized_logging, MPE_Stop_log, MPE_Start_log

! Event IDs
      integer MPE_Log_get_state_eventIDs, MPE_Log_get_solo_eventID
      external MPE_Log_get_state_eventIDs, MPE_Log_get_solo_eventID
      integer MPE_Log_get_event_number
      external MPE_Log_get_event_number

! Descriptions
      integer MPE_Describe_state, MPE_Describe_info_state
      external MPE_Describe_state, MPE_Describe_info_state
      integer MPE_Describe_event, MPE_Describe_info_event
      external MPE_Describe_event, MPE_Describe_info_event

! Events and messages
      integer MPE_Log_event, MPE_Log_bare_event, MPE_Log_info_event
      external MPE_Log_event, MPE_Log_bare_event, MPE_Log_info_event
      integer MPE_Log_pack, MPE_Log_send, MPE_Log_receive
      external MPE_Log_pack, MPE_Log_send, MPE_Log_receive
